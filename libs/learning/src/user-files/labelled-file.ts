import { cellText, columnNamed, findColumn } from '#formats/columns';
import { quoted } from '#formats/errors';
import { findMapping } from '#formats/layout/find-mapping';
import type { Input } from '#formats/rows/open-table';
import { classesOf, type Dataset, type Task } from '../supervised/dataset.js';
import { ratingOf } from './rating-columns.js';
import { ownScale, rescale, type Scale } from './scale.js';
import {
  checkScale,
  counted,
  faultIn,
  isMissing,
  isNumeral,
  readNumbers,
  readWholeTable,
  type Warn,
  type WholeTable,
} from './table.js';

export interface LabelledFileOptions {
  text?: string;
  /** A column, or several columns of scores separated by commas. */
  label: string;
  task?: Task;
  /** The scale of the scores, which are then converted to Moodwire's. */
  scale?: Scale;
  sheet?: string;
  skipUnlabelled?: boolean;
  warn: Warn;
}

/** Whole numbers with no more values than this, such as stars, are classes unless the task is given. */
const MOST_NUMBERED_CLASSES = 12;

/** Spellings of one class, such as "Joy" and "joy.", or 1 and 1.0, share a key. */
export function classKey(label: string): string {
  return label
    .normalize('NFKC')
    .trim()
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/(?<=\p{L})\.$/u, '')
    .replace(/^(-?\d+)[.,]0+$/, '$1');
}

function guessTask(cells: string[]): Task {
  const distinct = [...new Set(cells.filter((cell) => !isMissing(cell)).map(classKey))];
  const numerals = distinct.filter((cell) => isNumeral(cell) || /^\P{L}*\d\P{L}*$/u.test(cell));
  // One stray word among scores is a fault to report, not a reason to make each score a class.
  if (numerals.length <= distinct.length / 2) return 'classify';
  return numerals.length > MOST_NUMBERED_CLASSES || numerals.some((cell) => /[.,]\d/.test(cell))
    ? 'regress'
    : 'classify';
}

function readClasses(table: WholeTable, texts: string[], column: string): Dataset {
  const spellings = new Map<string, string>();
  const labelled = table.rows.map(({ values }, row) => {
    const written = cellText(values, column).trim();
    const key = classKey(written);
    if (!spellings.has(key)) spellings.set(key, isNumeral(key) ? key : written);
    return { text: texts[row]!, label: spellings.get(key)! };
  });
  if (spellings.size > Math.max(MOST_NUMBERED_CLASSES * 2, Math.min(labelled.length / 2, 1000))) {
    const sizes = `${spellings.size} different values in ${counted(labelled.length, 'row')}`;
    throw faultIn(
      table,
      `column ${quoted(column)} has ${sizes}, too many for classes. Check --label, or use --task regress for scores.`,
    );
  }
  return classesOf(labelled);
}

function readScores(table: WholeTable, texts: string[], columns: string[], scale: Scale | undefined): Dataset {
  const scores = readNumbers(table, columns);
  const empty = columns.find((_, at) => scores.every((row) => Number.isNaN(row[at])));
  if (empty) throw faultIn(table, `column ${quoted(empty)} holds no scores.`);
  if (scale) checkScale(table, columns, scores, scale);
  const scales = columns.map((column) => ownScale(ratingOf(column) ?? column));
  const converted = (values: number[]): number[] =>
    scale ? values.map((value, at) => rescale(value, scale, scales[at]!)) : values;
  return {
    task: 'regress',
    labels: columns,
    rows: scores.map((values, row) => ({ text: texts[row]!, targets: converted(values) })),
  };
}

export async function readLabelledFile(
  input: Input,
  options: LabelledFileOptions,
): Promise<Dataset & { name: string }> {
  const { label, warn } = options;
  const whole = await readWholeTable(
    input,
    { text: options.text, sheet: options.sheet, expect: [label, ...label.split(',')] },
    warn,
  );
  const names = findColumn(whole.columns, label) ? [label] : label.split(',');
  const columns = [...new Set(names.map((name) => columnNamed(whole.columns, name.trim(), 'label')))];
  const textColumn = options.text ? columnNamed(whole.columns, options.text, 'text') : findMapping(whole).text;
  if (textColumn === undefined || columns.includes(textColumn))
    throw faultIn(whole, "name a column of texts with --text, other than the label's.");

  const guessed =
    columns.length > 1 || options.scale
      ? 'regress'
      : guessTask(whole.rows.map(({ values }) => cellText(values, columns[0]!)));
  const task = options.task ?? guessed;
  if (task === 'classify' && columns.length > 1)
    throw faultIn(whole, 'classes are read from one column; several columns must hold scores.');
  if (task === 'classify' && options.scale) throw faultIn(whole, '--scale is for scores, not for classes.');

  const worded = whole.rows.filter(({ values }) => cellText(values, textColumn).trim());
  if (worded.length < whole.rows.length)
    warn(`${whole.name}: left out ${counted(whole.rows.length - worded.length, 'row')} with no text.`);
  // "NA" or "null" may be the name of a class, but never a score.
  const isBlank = task === 'regress' ? isMissing : (cell: string) => !cell.trim();
  const unlabelled = new Set(
    worded.filter(({ values }) => columns.every((column) => isBlank(cellText(values, column)))),
  );
  if (unlabelled.size > 0 && !options.skipUnlabelled) {
    const remedy = `Fill it in, or pass --skip-unlabelled to leave out the ${counted(unlabelled.size, 'row')} without one.`;
    throw faultIn(whole, `the label in column ${quoted(columns.join(','))} is empty. ${remedy}`, [...unlabelled][0]);
  }
  const table = { ...whole, rows: worded.filter((row) => !unlabelled.has(row)) };
  if (table.rows.length === 0) throw faultIn(whole, 'no row has both a text and a label.');
  const texts = table.rows.map(({ values }) => cellText(values, textColumn));
  const data =
    task === 'classify' ? readClasses(table, texts, columns[0]!) : readScores(table, texts, columns, options.scale);
  return { ...data, name: whole.name };
}
