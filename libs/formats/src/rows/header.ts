import { nameKey } from '../columns.js';
import { inDigits } from '../limits.js';
import { rejectedRow, type RowBatch } from './row.js';
import { isUsualName, isWordingName, MAYBE_TEXT } from '../layout/usual-names.js';

/** Vendors put a few title rows above the header; this is well above that. */
export const ROWS_SEARCHED = 50;

export interface HeaderHints {
  /** The column of the text. A number means that there is no header, and counts the columns from 1. */
  text?: string;
  /** Other columns that the file should have. */
  expect?: (string | undefined)[];
}

export interface FoundHeader {
  index: number;
  /** How many names in it are usual or expected. With 0 it is only the first row that could be a header. */
  score: number;
  /** The row is data already. */
  absent?: boolean;
}

const widthOf = (cells: string[]): number => cells.filter((cell) => cell.trim()).length;

/** Finds the row that names the columns, among a table's first rows. */
export function findHeader(rows: string[][], { text, expect = [] }: HeaderHints): FoundHeader {
  const expected = new Set([text, ...expect].flatMap((name) => (name ? nameKey(name) : [])));
  const namesWording = (key: string): boolean =>
    expected.has(key) || isWordingName(key) || (key.length < 30 && MAYBE_TEXT.test(key));
  let best: FoundHeader = { index: -1, score: 0 };
  let widestAbove = 0;
  rows.forEach((cells, index) => {
    const keys = [...new Set(cells.map(nameKey))];
    const known = keys.filter((key) => expected.has(key) || isUsualName(key)).length;
    const score = keys.some(namesWording) ? known + 1 : 0;
    // A data row may hold a word such as "comment", but is no wider than the rows above, nor set off by a gap.
    const wider = widthOf(cells) > widestAbove;
    const setOff = index > 0 && widthOf(rows[index - 1]!) === 0;
    const takesOver =
      best.score === 0
        ? wider || (setOff && known > 0) || (known > 1 && widestAbove <= 2)
        : wider && (score > best.score || (setOff && score === best.score));
    if (score > 0 && takesOver) best = { index, score };
    if (!/^(#|sep=)/.test(cells[0] ?? '') || score > 0) widestAbove = Math.max(widestAbove, widthOf(cells));
  });
  const firstFilled = Math.max(0, rows.findIndex(widthOf));
  if (text && /^\d+$/.test(text) && !rows[firstFilled]?.includes(text))
    return { index: firstFilled, score: 1, absent: true };
  if (best.score > 0) return best;
  const firstWide = rows.findIndex((cells) => widthOf(cells) > 1 && !cells[0]!.startsWith('# '));
  return { index: firstWide < 0 ? firstFilled : firstWide, score: 0 };
}

/** Turns the cells below a header into rows. */
export class Header {
  readonly names: string[];
  private readonly cells: string[];

  constructor(
    cells: string[],
    private readonly absent = false,
  ) {
    this.cells = cells.map((cell, index) => (absent ? String(index + 1) : cell.trim().replace(/\s+/g, ' ')));
    const taken = new Set(['__proto__']);
    this.names = this.cells.map((cell, index) => {
      const name = cell || `column ${index + 1}`;
      const distinct = taken.has(name) ? `${name}_${index + 1}` : name;
      taken.add(distinct);
      return distinct;
    });
  }

  /** A column without a name counts only where it holds something. */
  namesInUse({ rows }: RowBatch): string[] {
    return this.names.filter((name, index) => this.cells[index] || rows.some(({ values }) => name in values));
  }

  add(batch: RowBatch, line: number, cells: string[]): void {
    const { names } = this;
    const values: Record<string, string> = {};
    let filled = false;
    for (let index = 0; index < cells.length; index++) {
      const cell = cells[index]!.trim();
      if (cell) filled = true;
      else if (!this.cells[index]) continue;
      if (index >= names.length) {
        const reason = `the row has ${inDigits(cells.length)} cells and the header ${names.length}; a text that holds the separator needs quotes`;
        batch.rejected.push(rejectedRow({ line }, reason, JSON.stringify(cells)));
        return;
      }
      values[names[index]!] = cell.includes('\r') ? cell.replaceAll('\r\n', '\n') : cell;
    }
    if (filled && !this.isRepeated(cells)) batch.rows.push({ line, values });
  }

  /** Files that were joined end to end repeat their header. */
  private isRepeated(cells: string[]): boolean {
    return !this.absent && cells.length > 1 && cells.every((cell, index) => cell.trim() === this.cells[index]);
  }
}
