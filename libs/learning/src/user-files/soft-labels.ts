import type { Head } from '#affect/model/manifest';
import { cellText, columnNamed, columnsOf, findColumn, listOfNames, valueAt } from '#formats/columns';
import { quoted } from '#formats/errors';
import { findMapping } from '#formats/layout/find-mapping';
import type { Input } from '#formats/rows/open-table';
import type { Row } from '#formats/rows/row';
import type { Dataset } from '../supervised/dataset.js';
import { counted, faultIn, isMissing, readWholeTable, type Warn, type WholeTable } from './table.js';

/** `head.label` for each output of a network, in its order. */
export function outputNames(heads: readonly Head[]): string[] {
  return heads.flatMap(({ name, labels }) => labels.map((label) => `${name}.${label}`));
}

function reader(table: WholeTable, column: string | undefined, { kind }: Head): (row: Row) => number {
  const path = column?.split('.');
  return (row) => {
    const cell = valueAt(row.values, column, path);
    if (cell == null || (typeof cell === 'string' && isMissing(cell))) return NaN;
    const value = typeof cell === 'object' ? NaN : Number(cell);
    if (kind === 'regression' ? Number.isFinite(value) : value >= 0 && value <= 1) return value;
    const wanted = kind === 'regression' ? 'a number' : 'a probability from 0 to 1';
    throw faultIn(table, `${quoted(cell)} in ${quoted(column)} is not ${wanted}, written with a decimal point.`, row);
  };
}

/** A teacher's answers, in the shape that `moodwire score` prints: one target for each output, NaN where it gave none. */
export async function readSoftLabels(
  input: Input,
  heads: readonly Head[],
  { text, sheet, warn }: { text?: string; sheet?: string; warn: Warn },
): Promise<Dataset & { name: string }> {
  const table = await readWholeTable(input, { text, sheet }, warn);
  const textColumn = text ? columnNamed(table.columns, text, 'text') : findMapping(table).text;
  if (textColumn === undefined) throw faultIn(table, 'name the column of texts with --text.');

  // A teacher may begin to give a head late in its file.
  const columns = columnsOf(table.rows.map(({ values }) => values));
  const readers = heads.flatMap((head) =>
    outputNames([head]).map((name) => reader(table, findColumn(columns, name), head)),
  );
  const labels = outputNames(heads);
  const rows = table.rows
    .map((row) => ({ text: cellText(row.values, textColumn), targets: readers.map((read) => read(row)) }))
    .filter(({ text, targets }) => text.trim() && targets.some(Number.isFinite));
  if (rows.length === 0) throw faultIn(table, `no row has a text and any of ${listOfNames(labels)}.`);
  if (rows.length < table.rows.length)
    warn(`${table.name}: left out ${counted(table.rows.length - rows.length, 'row')} with no text or no soft label.`);
  return { name: table.name, task: 'regress', labels, rows };
}
