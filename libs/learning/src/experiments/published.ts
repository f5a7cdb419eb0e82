import type { BenchmarkName, MethodName } from './plan.js';

export const PAPER_COLUMNS: MethodName[] = ['forest', 'svm', 'lstm', 'bilstm', 'glove-lstm', 'glove-bilstm'];

export interface PublishedRow {
  title: string;
  benchmark: BenchmarkName;
  /** The name of a figure of a cell's result. */
  figure: string;
  /** What ours is multiplied by, to be in the paper's unit. */
  factor: number;
  digits: number;
  paper: Partial<Record<MethodName, number>>;
}

const byColumn = (values: number[]): PublishedRow['paper'] =>
  Object.fromEntries(values.map((value, at) => [PAPER_COLUMNS[at], value]));

export function percentRow(
  title: string,
  benchmark: BenchmarkName,
  figure: string,
  paper: PublishedRow['paper'],
): PublishedRow {
  return { title, benchmark, figure, factor: 100, digits: 1, paper };
}

const CLASS_SETS = [
  ['Literary tales', 'tales'],
  ['Election tweets', 'election'],
  ['ISEAR', 'isear'],
  ['Headlines', 'headlines'],
  ['General tweets', 'tweets'],
] as const;

const classRows = (figure: string, values: number[][]): PublishedRow[] =>
  CLASS_SETS.map(([title, benchmark], row) => percentRow(title, benchmark, figure, byColumn(values[row]!)));

// Kratzwald et al. 2018, tables 2 to 5.
export const TABLE_2 = classRows('weightedF1', [
  [63.2, 64.7, 63.0, 61.6, 67.9, 68.8],
  [55.0, 56.8, 54.5, 54.8, 55.8, 57.7],
  [47.0, 54.3, 54.2, 55.8, 57.7, 56.9],
  [35.8, 35.3, 39.2, 39.8, 41.7, 44.1],
  [52.6, 54.2, 56.0, 55.5, 57.7, 58.2],
]);

export const TABLE_3_SENSITIVITY = classRows('sensitivity', [
  [64.0, 66.1, 63.1, 62.0, 68.4, 68.2],
  [53.8, 57.1, 52.3, 52.3, 54.0, 56.9],
  [45.0, 53.7, 54.2, 56.0, 57.6, 57.0],
  [35.6, 35.0, 39.8, 40.3, 40.0, 44.3],
  [52.4, 53.9, 55.6, 55.1, 57.3, 57.9],
]);

export const TABLE_3_SPECIFICITY = classRows('specificity', [
  [87.2, 87.4, 88.8, 88.8, 90.6, 91.4],
  [79.2, 78.7, 84.7, 84.9, 83.5, 82.9],
  [90.3, 92.4, 92.3, 92.6, 93.0, 92.8],
  [86.2, 84.2, 83.8, 84.1, 86.6, 85.6],
  [84.1, 84.6, 85.2, 85.0, 85.8, 85.9],
]);

function errorRow(
  set: string,
  benchmark: BenchmarkName,
  score: string,
  digits: number,
  values: number[],
): PublishedRow {
  return { title: `${set}, ${score}`, benchmark, figure: `mse.${score}`, factor: 1, digits, paper: byColumn(values) };
}

export const TABLE_4 = [
  errorRow('Headlines', 'headline-valence', 'valence', 0, [1906.0, 1927.3, 1870.9, 1896.3, 1792.7, 1791.2]),
  errorRow('Facebook', 'facebook', 'valence', 3, [1.03, 0.951, 1.007, 0.99, 0.911, 0.901]),
  errorRow('Facebook', 'facebook', 'arousal', 3, [3.96, 3.616, 3.519, 3.55, 3.379, 3.346]),
  errorRow('General tweets', 'tweet-intensity', 'anger', 4, [0.0314, 0.0323, 0.033, 0.033, 0.0284, 0.0281]),
  errorRow('General tweets', 'tweet-intensity', 'fear', 4, [0.0245, 0.0226, 0.0238, 0.023, 0.0224, 0.0222]),
  errorRow('General tweets', 'tweet-intensity', 'joy', 4, [0.0339, 0.0294, 0.0277, 0.0275, 0.0262, 0.026]),
  errorRow('General tweets', 'tweet-intensity', 'sadness', 4, [0.0294, 0.0274, 0.0281, 0.0268, 0.0246, 0.0243]),
];

/** The paper has one figure for sent2affect. It stands under the head alone, which is what its Algorithm 1 tunes. */
export const TABLE_5 = [
  percentRow('Election tweets', 'election', 'weightedF1', {
    bilstm: 54.8,
    'glove-bilstm': 57.7,
    'sent2affect-head': 58.4,
  }),
  percentRow('General tweets', 'tweets', 'weightedF1', {
    bilstm: 55.5,
    'glove-bilstm': 58.2,
    'sent2affect-head': 58.6,
  }),
];

/** Buechel & Hahn 2017, table 2: joy, anger, sadness, fear, disgust, valence, arousal, dominance. */
export const STUDY_ROWS: { study: string; name: string; paper?: number[] }[] = [
  { study: 'A', name: 'English → English', paper: [0.96, 0.873, 0.863, 0.868, 0.798, 0.967, 0.725, 0.84] },
  { study: 'A', name: 'Spanish → Spanish', paper: [0.959, 0.848, 0.826, 0.872, 0.743, 0.971, 0.743, 0.86] },
  { study: 'B', name: 'English → Spanish', paper: [0.948, 0.791, 0.807, 0.829, 0.698, 0.966, 0.74, 0.808] },
  { study: 'B', name: 'Spanish → English', paper: [0.948, 0.831, 0.855, 0.841, 0.772, 0.963, 0.715, 0.795] },
  { study: 'C', name: 'EmoBank → EmoBank', paper: [0.738, 0.481, 0.674, 0.559, 0.348, 0.788, 0.227, 0.412] },
  { study: 'C', name: 'English → EmoBank', paper: [0.643, 0.411, 0.637, 0.518, 0.301, 0.682, 0.156, 0.36] },
  { study: 'C', name: 'raters', paper: [0.599, 0.495, 0.682, 0.638, 0.445] },
  { study: 'added', name: 'Spanish → EmoBank' },
  { study: 'added', name: 'EmoBank → Spanish' },
  { study: 'added', name: 'default → Spanish' },
];

/** How well Warriner et al.'s new ratings of the ANEW words agree with the original ones, as the second paper cites it. */
export const WARRINER = { name: 'Warriner', n: 1032, pearson: { valence: 0.953, arousal: 0.759, dominance: 0.795 } };

/** A row's name, and a rating or the mean over a format. */
export type Side = [name: string, rating: string];

/** The second paper's z-tests with the size of its z, then their like with the Spanish words in place of the English. */
export const Z_TESTS: [first: Side, second: Side, paper?: number][] = [
  [['English → English', 'emotions'], ['English → English', 'vad'], 2.42],
  [['Spanish → Spanish', 'emotions'], ['Spanish → Spanish', 'vad'], 0.74],
  [['English → English', 'valence'], ['Warriner', 'valence'], 4.1],
  [['English → English', 'arousal'], ['Warriner', 'arousal'], 1.72],
  [['English → English', 'dominance'], ['Warriner', 'dominance'], 3.1],
  [['English → English', 'vad'], ['Spanish → English', 'vad'], 1.46],
  [['Spanish → Spanish', 'vad'], ['English → Spanish', 'vad'], 1.6],
  [['English → English', 'emotions'], ['Spanish → English', 'emotions'], 1.98],
  [['Spanish → Spanish', 'emotions'], ['English → Spanish', 'emotions'], 2.52],
  [['Spanish → English', 'valence'], ['Warriner', 'valence'], 2.81],
  [['Spanish → English', 'arousal'], ['Warriner', 'arousal'], 2.19],
  [['Spanish → English', 'dominance'], ['Warriner', 'dominance'], 0.03],
  [['English → English', 'emotions'], ['EmoBank → EmoBank', 'emotions'], 15.99],
  [['English → English', 'vad'], ['EmoBank → EmoBank', 'vad'], 16.21],
  [['EmoBank → EmoBank', 'emotions'], ['English → EmoBank', 'emotions'], 1.82],
  [['EmoBank → EmoBank', 'vad'], ['English → EmoBank', 'vad'], 2.11],
  [['EmoBank → EmoBank', 'emotions'], ['raters', 'emotions'], 0.4],
  [['EmoBank → EmoBank', 'joy'], ['raters', 'joy'], 6.02],
  [
    ['Spanish → Spanish', 'emotions'],
    ['EmoBank → EmoBank', 'emotions'],
  ],
  [
    ['Spanish → Spanish', 'vad'],
    ['EmoBank → EmoBank', 'vad'],
  ],
  [
    ['EmoBank → EmoBank', 'emotions'],
    ['Spanish → EmoBank', 'emotions'],
  ],
  [
    ['EmoBank → EmoBank', 'vad'],
    ['Spanish → EmoBank', 'vad'],
  ],
];
