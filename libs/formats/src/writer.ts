import type { Writable } from 'node:stream';
import { asText, columnsOf, eachCell, valueAt } from './columns.js';
import type { JsonObject } from './json-text.js';
import { printable, withControlsEscaped } from './printable.js';

export const OUTPUT_FORMATS = ['table', 'jsonl', 'csv'] as const;
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];

export interface WriterOptions {
  /** Of a table or CSV, as keys or dotted paths. By default, those of the first batch. */
  columns?: string[];
  /** A last column, which keeps as JSON those of a record's other values that it `holds`. */
  rest?: { column: string; holds(name: string): boolean };
  out?: Writable & { isTTY?: boolean; columns?: number };
}

export interface Writer {
  format: OutputFormat;
  write(records: readonly object[]): Promise<void>;
}

/** Turns rows of cells into lines. The first row that it is ever given is the header. */
type Layout = (rows: unknown[][]) => string;

const WIDEST_INNER_CELL = 40;
/** What a spreadsheet would run as a formula. A plain number, such as -0.5, is none. */
const FORMULA = /^(?![+-]\d*\.?\d+(e[+-]?\d+)?$)\s*[=+\-@]|^[\t\r]/i;

async function csvLayout(): Promise<Layout> {
  const { default: Papa } = await import('papaparse');
  const cellOf = (value: unknown): unknown => (typeof value === 'object' ? asText(value) : value);
  return (rows) =>
    `${Papa.unparse(
      rows.map((row) => row.map(cellOf)),
      { escapeFormulae: FORMULA, newline: '\n' },
    )}\n`;
}

async function tableLayout(terminalWidth = Infinity): Promise<Layout> {
  const { default: widthOf } = await import('string-width');
  const shown = (value: unknown): string =>
    typeof value === 'number' && !Number.isInteger(value)
      ? value.toFixed(2).replace('-0.00', '0.00')
      : printable(asText(value));
  const cut = (text: string, width: number): string => {
    if (text.length * 2 <= width || widthOf(text.slice(0, width * 2)) <= width) return text;
    const chars = [...text.slice(0, width * 2)].slice(0, width - 1);
    while (widthOf(chars.join('')) >= width) chars.pop();
    return `${chars.join('')}…`;
  };
  let inner: { width: number; numeric: boolean }[] | undefined;
  return (rows) => {
    inner ??= rows[0]!.slice(0, -1).map((_, at) => ({
      width: rows.reduce((most, row) => Math.max(most, widthOf(cut(shown(row[at]), WIDEST_INNER_CELL))), 0),
      numeric: rows.some((row) => typeof row[at] === 'number'),
    }));
    const room = Math.max(WIDEST_INNER_CELL, terminalWidth - inner.reduce((sum, { width }) => sum + width + 2, 0));
    const lineOf = (row: unknown[]): string => {
      const cells = inner!.map(({ width, numeric }, at) => {
        const text = cut(shown(row[at]), WIDEST_INNER_CELL);
        const padding = ' '.repeat(Math.max(0, width - widthOf(text)));
        return numeric ? padding + text : text + padding;
      });
      return `${[...cells, cut(shown(row.at(-1)), room)].join('  ').trimEnd()}\n`;
    };
    return rows.map(lineOf).join('');
  };
}

function cellsWhere(record: object, wanted: (name: string) => boolean): JsonObject | undefined {
  const cells: [string, unknown][] = [];
  eachCell(record, (name, value) => wanted(name) && cells.push([name, value]));
  return cells.length > 0 ? Object.fromEntries(cells) : undefined;
}

/** Writes records in batches: by default a table on a terminal and JSON Lines in a pipe. */
export async function openWriter(
  asked: OutputFormat | undefined,
  { columns, rest, out = process.stdout }: WriterOptions = {},
): Promise<Writer> {
  const format = asked ?? (out.isTTY ? 'table' : 'jsonl');
  const layout = format === 'csv' ? await csvLayout() : format === 'table' ? await tableLayout(out.columns) : undefined;
  let headed = false;

  function linesOf(records: readonly object[]): string {
    if (!layout) return records.map((record) => `${JSON.stringify(record)}\n`).join('');
    const names = (columns ??= records.length > 0 ? columnsOf(records) : undefined);
    if (!names || (headed && records.length === 0)) return '';
    const paths = names.map((name) => name.split('.'));
    const rows = records.map((record) => names.map((name, at) => valueAt(record as JsonObject, name, paths[at])));
    if (rest) {
      const named = new Set(names);
      const isOther = (name: string): boolean => !named.has(name) && rest.holds(name);
      rows.forEach((row, at) => row.push(cellsWhere(records[at]!, isOther)));
    }
    if (!headed) rows.unshift(rest ? [...names, rest.column] : names);
    headed = true;
    return layout(rows);
  }

  return {
    format,
    async write(records) {
      const lines = linesOf(records);
      if (!lines) return;
      await new Promise<void>((resolve, reject) => {
        out.write(out.isTTY ? withControlsEscaped(lines) : lines, (error) => {
          // The reader has seen enough, as `head` does.
          if (out === process.stdout && (error as NodeJS.ErrnoException | null)?.code === 'EPIPE') process.exit();
          if (error) reject(error);
          else resolve();
        });
      });
    },
  };
}
