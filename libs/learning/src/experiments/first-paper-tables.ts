import { indexOfLargest, mean, standardDeviation } from '../metrics/statistics.js';
import { abovePaper, NOT_RUN, section } from './markdown.js';
import { BENCHMARK_NAMES, METHOD_NAMES, type MethodName, METHODS } from './plan.js';
import {
  PAPER_COLUMNS,
  percentRow,
  type PublishedRow,
  TABLE_2,
  TABLE_3_SENSITIVITY,
  TABLE_3_SPECIFICITY,
  TABLE_4,
  TABLE_5,
} from './published.js';
import type { CellResult } from './results.js';

const NETWORKS = METHOD_NAMES.filter((method) => 'recipe' in METHODS[method]);
const FROM_SHIPPED = METHOD_NAMES.filter((method) => method.startsWith('default'));

/** One for each seed. */
function valuesOf(results: CellResult[], row: PublishedRow, method: MethodName, split: 'dev' | 'test'): number[] {
  return results
    .filter((result) => result.benchmark === row.benchmark && result.method === method)
    .map((result) => result[split][row.figure]! * row.factor);
}

function summary(results: CellResult[], row: PublishedRow, method: MethodName): string {
  if (!METHODS[method].on.includes(row.benchmark)) return '–';
  const values = valuesOf(results, row, method, 'test');
  if (values.length === 0) return NOT_RUN;
  const spread = values.length > 1 ? ` ± ${standardDeviation(values).toFixed(row.digits)}` : '';
  return `${mean(values).toFixed(row.digits)}${spread} (${values.length})`;
}

/** The method that is best on the development rows, and how its test figure stands to the paper's best. */
function verdict(results: CellResult[], row: PublishedRow, methods: MethodName[]): string[] {
  const run = methods.filter((method) => valuesOf(results, row, method, 'dev').length > 0);
  if (run.length === 0) return [NOT_RUN, '', ''];
  const sign = row.figure.startsWith('mse') ? -1 : 1;
  const chosen = run[indexOfLargest(run.map((method) => sign * mean(valuesOf(results, row, method, 'dev'))))]!;
  const lead = sign * (mean(valuesOf(results, row, chosen, 'test')) - paperBest(row));
  return [
    METHODS[chosen].title,
    summary(results, row, chosen),
    lead >= 0 ? 'yes' : `**no**, by ${(-lead).toFixed(row.digits)}`,
  ];
}

function paperBest({ figure, paper }: PublishedRow): number {
  return (figure.startsWith('mse') ? Math.min : Math.max)(...Object.values(paper));
}

function verdicts(results: CellResult[]): string {
  const own = NETWORKS.filter((method) => !FROM_SHIPPED.includes(method));
  const rows = Object.entries({ 2: TABLE_2, 4: TABLE_4, 5: TABLE_5 }).flatMap(([table, published]) =>
    published.map((row) => [
      table,
      row.title,
      `*${paperBest(row).toFixed(row.digits)}*`,
      ...verdict(results, row, own),
      ...verdict(results, row, NETWORKS),
    ]),
  );
  return section(
    "Our best network against the paper's best",
    "Ours is the network with the best mean on the development rows: first among those trained on the paper's data alone (ablations included), then with the shipped encoder allowed too.",
    ['Table', 'Row', 'Paper', "On the paper's data", 'Test', 'Reached', 'Any network', 'Test', 'Reached'],
    rows,
  );
}

function sizes(results: CellResult[]): string {
  const rows = BENCHMARK_NAMES.flatMap((name) => {
    const result = results.find(({ benchmark }) => benchmark === name);
    return result ? [[`\`${name}\``, ...result.rows.map((count) => count.toLocaleString('en'))]] : [];
  });
  return section(
    'Rows in each split',
    'Every method and seed uses the same split.',
    ['Benchmark', 'Train', 'Development', 'Test'],
    rows,
  );
}

export function firstPaperTables(results: CellResult[]): string[] {
  const table = (title: string, note: string, rows: PublishedRow[], methods: MethodName[]): string =>
    section(
      title,
      note,
      ['', ...methods.map((method) => METHODS[method].title)],
      rows.map((row) => [
        row.title,
        ...methods.map((method) => abovePaper(summary(results, row, method), row.paper[method]?.toFixed(row.digits))),
      ]),
    );
  const columns = [...PAPER_COLUMNS, ...FROM_SHIPPED];
  const withoutPaper = TABLE_2.map((row) => ({ ...row, paper: {} }));
  const leak = [
    percentRow('Split by tweet', 'election', 'weightedF1', {}),
    percentRow('Split by judgement, which leaks', 'election-leaky', 'weightedF1', TABLE_2[1]!.paper),
  ];
  return [
    verdicts(results),
    table('Table 2: classes', 'Weighted F1, in per cent.', TABLE_2, columns),
    table('Table 3: sensitivity', 'Weighted by class size, in per cent.', TABLE_3_SENSITIVITY, columns),
    table('Table 3: specificity', 'Weighted by class size, in per cent.', TABLE_3_SPECIFICITY, columns),
    table('Table 4: scores', 'Mean squared error; lower is better.', TABLE_4, columns),
    table('Table 5: transfer', 'Weighted F1, in per cent.', TABLE_5, [
      'bilstm',
      'glove-bilstm',
      'sent2affect-head',
      'sent2affect-all',
      ...FROM_SHIPPED,
    ]),
    table(
      'Ablations',
      'Weighted F1, in per cent. Each column takes one thing from the GloVe BiLSTM; the GloVe LSTM lacks its second direction.',
      withoutPaper,
      ['glove-bilstm', 'unweighted', 'no-dropout', 'glove-lstm'],
    ),
    table(
      'Election tweets with and without a leak',
      'Weighted F1, in per cent. The second row is a control, and counts towards no result.',
      leak,
      ['svm', 'glove-bilstm'],
    ),
    sizes(results),
  ];
}
