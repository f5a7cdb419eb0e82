import { cellText, columnNamed, findColumn, listOfNames } from '#formats/columns';
import { quoted } from '#formats/errors';
import { findMapping } from '#formats/layout/find-mapping';
import { counted, faultIn, readWholeTable, type Warn, type WholeTable } from '../user-files/table.js';
import { type LabelledArticle, publisherOf, withoutRepeats } from './corpora.js';

export interface NewsColumns {
  title?: string;
  text?: string;
  label?: string;
  /** The labels that mark an item as non-factual, where their words do not say. */
  nonFactual?: string[];
  sheet?: string;
}

const LABEL_COLUMNS = ['verdict', 'label'];
const UNDECIDED = ['', 'unproven', 'no-claim'];
const KNOWN = { nonFactual: ['misleading', 'fake', 'non-factual'], factual: ['real', 'legit', 'factual'] };

const folded = (label: string): string => label.trim().toLowerCase();

/** Tells for each label whether it is non-factual, or refuses where that would be a guess. */
function labelReader(table: WholeTable, column: string, named: string[] | undefined): (label: string) => boolean {
  const labels = [...new Set(table.rows.map(({ values }) => folded(cellText(values, column))))].filter(
    (label) => !UNDECIDED.includes(label),
  );
  const held = `column ${quoted(column)} holds ${listOfNames(labels)}`;
  if (named) {
    const absent = named.find((label) => !labels.includes(folded(label)));
    if (absent !== undefined) throw faultIn(table, `no row has the label ${quoted(absent)}; ${held}.`);
    return (label) => named.map(folded).includes(label);
  }
  // Under a name such as "is_fake", true would mean the opposite.
  const meansTruth = findColumn(LABEL_COLUMNS, column) !== undefined;
  const nonFactual = [...KNOWN.nonFactual, ...(meansTruth ? ['false'] : [])];
  const known = [...nonFactual, ...KNOWN.factual, ...(meansTruth ? ['true'] : [])];
  if (labels.every((label) => known.includes(label))) return (label) => nonFactual.includes(label);
  throw faultIn(table, `${held}. Say which of these mark non-factual news, with --non-factual LABELS.`);
}

/** A file of labelled headlines, with or without bodies, or the export of a team's verdicts. */
export async function readLabelledNews(input: string, columns: NewsColumns, warn: Warn): Promise<LabelledArticle[]> {
  const { text, sheet } = columns;
  const table = await readWholeTable(input, { text, sheet, expect: [columns.title, columns.label] }, warn);
  const usualLabel = LABEL_COLUMNS.find((name) => findColumn(table.columns, name)) ?? 'label';
  const label = columnNamed(table.columns, columns.label ?? usualLabel, 'label');
  const named = columns.title && columnNamed(table.columns, columns.title, 'title');
  const mapping = findMapping(table, {
    text: text ?? (named && !findColumn(table.columns, 'text') ? named : undefined),
  });
  const title = named ?? mapping.title ?? columnNamed(table.columns, 'title', 'title');
  const body = mapping.text === title ? undefined : mapping.text;
  const isNonFactual = labelReader(table, label, columns.nonFactual);

  const articles = table.rows.flatMap(({ values }) => {
    const cell = (column: string | undefined): string => (column ? cellText(values, column).trim() : '');
    const given = folded(cell(label));
    if (!cell(title) || UNDECIDED.includes(given)) return [];
    return {
      title: cell(title),
      text: cell(body),
      nonFactual: isNonFactual(given),
      group: publisherOf(cell(mapping.url)),
    };
  });
  const distinct = withoutRepeats(articles);
  const leftOut = {
    'without a headline or a clear label': table.rows.length - articles.length,
    'with the headline or body of another': articles.length - distinct.length,
  };
  for (const [why, rows] of Object.entries(leftOut))
    if (rows) warn(`${table.name}: left out ${counted(rows, 'row')} ${why}.`);
  return distinct;
}
