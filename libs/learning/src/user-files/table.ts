import { guessNotice } from '#formats/bytes/text';
import { cellText } from '#formats/columns';
import { quoted } from '#formats/errors';
import { type Input, openTable, type Table, type TableOptions } from '#formats/rows/open-table';
import { placeOf, type Row } from '#formats/rows/row';
import { UserError } from '#platform/user-error';
import { isOutside, type Scale, scaleText } from './scale.js';

export type Warn = (message: string) => void;

export interface WholeTable extends Table {
  rows: Row[];
}

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** A fault of a file, or of one of its rows. */
export function faultIn({ name }: Table, message: string, row?: Row): UserError {
  return new UserError(`${name}${row ? `, ${placeOf(row)}` : ''}: ${message}`);
}

export async function readWholeTable(input: Input, options: TableOptions, warn: Warn): Promise<WholeTable> {
  const table = await openTable(input, options);
  const batches = await Array.fromAsync(table.batches);
  const rejected = batches.flatMap((batch) => batch.rejected);
  const [first] = rejected;
  if (first)
    warn(`${table.name}: left out ${counted(rejected.length, 'unreadable row')}; ${placeOf(first)}: ${first.reason}.`);
  const guess = table.guessedEncoding();
  if (guess) warn(`${table.name}: ${guessNotice(guess, 'save it as UTF-8')}`);
  const rows = batches.flatMap((batch) => batch.rows);
  if (rows.length === 0) throw faultIn(table, 'it has no rows.');
  return { ...table, rows };
}

/** How statistics programs and spreadsheets write a missing value. */
const MISSING = /^(|NA|N\/A|#N\/A|NaN|null)$/i;
const WITH_POINT = /^[+-]?((\d+|[1-9]\d{0,2}(,\d{3})+)(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const WITH_COMMA = /^[+-]?((\d+|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?|,\d+)(e[+-]?\d+)?$/i;

const numeral = (cell: string): string =>
  cell
    .normalize('NFKC')
    .replace('−', '-')
    .replace(/(?<=\d)[ '’](?=\d{3})/g, '')
    .trim();

export const isNumeral = (cell: string): boolean => WITH_POINT.test(numeral(cell)) || WITH_COMMA.test(numeral(cell));
export const isMissing = (cell: string): boolean => MISSING.test(cell.trim());

/** `[row][column]`, NaN where a cell is empty. The columns together show whether a comma marks decimals or thousands. */
export function readNumbers(table: WholeTable, columns: readonly string[]): number[][] {
  const cells = table.rows.map((row) =>
    columns.map((column) => ({ row, column, text: numeral(cellText(row.values, column)) })),
  );
  const filled = cells.flat().filter(({ text }) => !isMissing(text));
  const fault = ({ row, column, text }: (typeof filled)[number], problem: string): UserError =>
    faultIn(table, `${quoted(text)} in column ${quoted(column)} ${problem}`, row);

  const word = filled.find(({ text }) => !isNumeral(text));
  if (word) throw fault(word, 'is not a number.');
  const point = filled.find(({ text }) => !WITH_COMMA.test(text));
  const comma = filled.find(({ text }) => !WITH_POINT.test(text));
  if (point && comma)
    throw fault(comma, `has a decimal comma, but ${placeOf(point.row)} has a decimal point. Use one of them.`);
  const doubtful = !point && !comma && filled.find(({ text }) => text.includes(','));
  if (doubtful)
    throw fault(
      doubtful,
      'may have a decimal comma or a thousands separator. Write it with a decimal point or without the separator.',
    );

  const plain = (text: string): string =>
    comma ? text.replaceAll('.', '').replace(',', '.') : text.replaceAll(',', '');
  return cells.map((row) => row.map(({ text }) => (isMissing(text) ? NaN : Number(plain(text)))));
}

export function checkScale(table: WholeTable, columns: readonly string[], ratings: number[][], scale: Scale): void {
  ratings.forEach((values, row) => {
    const at = values.findIndex((value) => isOutside(value, scale));
    if (at >= 0)
      throw faultIn(
        table,
        `${values[at]} in column ${quoted(columns[at])} is outside the scale ${scaleText(scale)}.`,
        table.rows[row],
      );
  });
}
