import { type Format, FORMATS, RATINGS } from '../mapping/formats.js';
import { mean } from '../metrics/statistics.js';
import { compareCorrelations, type Correlation } from '../metrics/z-test.js';
import { abovePaper, NOT_RUN, section } from './markdown.js';
import { type Side, STUDY_ROWS, WARRINER, Z_TESTS } from './published.js';
import type { StudyResult } from './second-paper.js';

const ALL_RATINGS = FORMATS.flatMap((format) => RATINGS[format]);
const COLUMNS = FORMATS.flatMap((format) => [...RATINGS[format], format]);

const isFormat = (column: string): column is Format => column in RATINGS;
const titleOf = (column: string): string =>
  isFormat(column) ? `mean of ${column === 'vad' ? 'VAD' : column}` : column;
const whyAbsent = (...names: string[]): string =>
  names.some((name) => name.includes('English')) ? 'no data' : NOT_RUN;

/** NaN where it was not measured. */
function correlationIn(pearson: Record<string, number | undefined>, column: string): number {
  return mean((isFormat(column) ? RATINGS[column] : [column]).map((rating) => pearson[rating] ?? NaN));
}

function correlations(results: StudyResult[]): string {
  const shown = (value: number): string | undefined => (Number.isNaN(value) ? undefined : value.toFixed(3));
  const rows = STUDY_ROWS.map(({ study, name, paper = [] }) => {
    const result = results.find((candidate) => candidate.name === name);
    const published = Object.fromEntries(ALL_RATINGS.map((rating, at) => [rating, paper[at]]));
    const cells = COLUMNS.map((column) =>
      abovePaper(shown(correlationIn(result?.pearson ?? {}, column)) ?? '–', shown(correlationIn(published, column))),
    );
    return [study, name, result?.n.toLocaleString('en') ?? whyAbsent(name), ...cells];
  });
  const note =
    'Pearson\'s r. A row names the ratings that the mapping is fitted on, then those that it is tested on. "No data" needs Stevenson\'s English ratings.';
  return section('Second paper, table 2: mapping', note, ['Study', 'Ratings', 'Items', ...COLUMNS.map(titleOf)], rows);
}

function zTests(results: StudyResult[]): string {
  const measured = ([name, column]: Side): Correlation | undefined => {
    const result = [...results, WARRINER].find((candidate) => candidate.name === name);
    return result && { r: correlationIn(result.pearson, column), n: result.n };
  };
  const rows = Z_TESTS.map(([first, second, paper]) => {
    const [a, b] = [measured(first), measured(second)];
    const test = a && b && compareCorrelations(a, b);
    const figures = test
      ? [test.z.toFixed(2), test.p < 0.001 ? '< 0.001' : test.p.toFixed(3)]
      : [whyAbsent(first[0], second[0]), ''];
    return [
      ...[first, second].map(([name, column]) => `${name}: ${titleOf(column)}`),
      ...figures,
      paper ? `*${paper}*` : '–',
    ];
  });
  const note =
    'Two-tailed, for independent samples. Our z is positive where the first correlation is the higher; the paper gives z without its sign.';
  return section('Second paper: z-tests', note, ['First', 'Second', 'z', 'p', 'Paper'], rows);
}

export function secondPaperTables(results: StudyResult[]): string[] {
  return [correlations(results), zTests(results)];
}
