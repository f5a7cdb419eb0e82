import { FROM_SCRATCH, NO_DROPOUT, type Recipe, TUNE_ALL, TUNE_HEAD } from '../supervised/recipe.js';

/** The first paper's tasks, cheapest first. */
export const BENCHMARK_NAMES = [
  'headlines',
  'headline-valence',
  'tales',
  'election',
  'election-leaky',
  'facebook',
  'tweets',
  'isear',
  'tweet-intensity',
] as const;
export type BenchmarkName = (typeof BENCHMARK_NAMES)[number];

export type Method = { title: string; on: readonly BenchmarkName[] } & (
  { baseline: 'forest' | 'svm' } | { recipe: Recipe; from?: 'sentiment' | 'default' }
);

const ALL = BENCHMARK_NAMES.filter((name) => name !== 'election-leaky');
const CLASSES = ['headlines', 'tales', 'election', 'tweets', 'isear'] as const;
const TRANSFER = ['election', 'tweets'] as const;
/** The shipped model has read the headlines, as part of EmoBank. */
const UNSEEN = ALL.filter((name) => !name.startsWith('headline'));
const ONE_WAY = { ...FROM_SCRATCH, network: { ...FROM_SCRATCH.network, bidirectional: false } };

const PAPER_METHODS = {
  'glove-bilstm': { title: 'GloVe BiLSTM', on: BENCHMARK_NAMES, recipe: FROM_SCRATCH },
  svm: { title: 'SVM', on: BENCHMARK_NAMES, baseline: 'svm' },
  forest: { title: 'Random forest', on: ALL, baseline: 'forest' },
  'glove-lstm': { title: 'GloVe LSTM', on: ALL, recipe: ONE_WAY },
  bilstm: { title: 'BiLSTM', on: ALL, recipe: { ...FROM_SCRATCH, embeddings: 'random' } },
  lstm: { title: 'LSTM', on: ALL, recipe: { ...ONE_WAY, embeddings: 'random' } },
  'sent2affect-head': { title: 'sent2affect, head', on: TRANSFER, recipe: TUNE_HEAD, from: 'sentiment' },
  'sent2affect-all': { title: 'sent2affect, whole', on: TRANSFER, recipe: TUNE_ALL, from: 'sentiment' },
} satisfies Record<string, Method>;

const ABLATIONS = {
  unweighted: { title: 'No weighted loss', on: CLASSES, recipe: { ...FROM_SCRATCH, weightedLoss: false } },
  'no-dropout': { title: 'No dropout', on: CLASSES, recipe: { ...FROM_SCRATCH, dropout: NO_DROPOUT } },
} satisfies Record<string, Method>;

const SHIPPED = {
  'default-head': { title: '`--from default`', on: UNSEEN, recipe: TUNE_HEAD, from: 'default' },
} satisfies Record<string, Method>;

export type MethodName = keyof typeof PAPER_METHODS | keyof typeof ABLATIONS | keyof typeof SHIPPED;
export const METHODS: Record<MethodName, Method> = { ...PAPER_METHODS, ...ABLATIONS, ...SHIPPED };
export const METHOD_NAMES = Object.keys(METHODS) as MethodName[];

/** Step 2 of sent2affect. One such model serves every transfer. */
export const PRETRAINING: Recipe = { ...FROM_SCRATCH, batchSize: 128, learningRate: 0.003, epochs: 2 };

export interface Cell {
  benchmark: BenchmarkName;
  method: MethodName;
  seed: number;
}

/** In the order that makes an unfinished run most useful: a first seed of everything in the paper's tables, then more. */
export function planCells(seeds: number): Cell[] {
  return [PAPER_METHODS, ABLATIONS, SHIPPED]
    .flatMap((stage) =>
      Array.from({ length: seeds }, (_, index) => index + 1).flatMap((seed) =>
        (Object.keys(stage) as MethodName[]).flatMap((method) =>
          METHODS[method].on.map((benchmark) => ({ benchmark, method, seed })),
        ),
      ),
    )
    .filter(({ method, seed }) => method !== 'svm' || seed === 1); // Given the split, nothing in it is left to chance.
}
