import type { NetworkConfig } from '#affect/model/manifest';
import type { Dropout } from '../training/gradients.js';

export interface Recipe {
  /** Like `embeddings`, of a new network; one that starts from another model keeps that model's. */
  network: Omit<NetworkConfig, 'embeddingSize'>;
  embeddings: 'glove' | 'random';
  tune: 'head' | 'all';
  dropout: Required<Dropout>;
  /** Gives each class the same total weight (equations 1 and 2 of Kratzwald et al. 2018). */
  weightedLoss: boolean;
  learningRate: number;
  /** The embedding's rate, as a share of `learningRate`. */
  embeddingPace: number;
  batchSize: number;
  epochs: number;
  /** Epochs without a better development score, after which training stops. If absent, 2 to 5: the fewer rows, the more. */
  patience?: number;
}

export const FROM_SCRATCH: Recipe = {
  network: { hiddenSize: 48, bidirectional: true, pooling: 'max-attention', maxTokens: 64 },
  embeddings: 'glove',
  tune: 'all',
  dropout: { word: 0.05, embedding: 0.2, recurrent: 0.2, output: 0.3 },
  weightedLoss: true,
  learningRate: 0.008,
  embeddingPace: 1,
  batchSize: 64,
  epochs: 40,
};

/** A new head on a frozen encoder. Its epochs are cheap, so it can afford more of them. */
export const TUNE_HEAD: Recipe = {
  ...FROM_SCRATCH,
  tune: 'head',
  dropout: { ...FROM_SCRATCH.dropout, output: 0.1 },
  learningRate: 0.003,
  epochs: 100,
  patience: 8,
};

/** Smaller steps keep what the encoder has learnt. */
export const TUNE_ALL: Recipe = { ...FROM_SCRATCH, learningRate: 0.003 };

export const NO_DROPOUT: Recipe['dropout'] = { word: 0, embedding: 0, recurrent: 0, output: 0 };

/** How a model's own emotions are tuned: from where they are, on a fixed schedule. */
export const TUNE_EMOTIONS: Record<Recipe['tune'], Recipe> = {
  head: { ...TUNE_HEAD, dropout: NO_DROPOUT, learningRate: 0.02, epochs: 30 },
  all: { ...TUNE_ALL, learningRate: 0.001, epochs: 4 },
};

/** Soft labels hold little noise, so they need little dropout. */
export const DISTIL: Record<Recipe['tune'], Recipe> = {
  head: TUNE_EMOTIONS.head,
  all: { ...TUNE_EMOTIONS.all, dropout: { ...NO_DROPOUT, word: 0.02, embedding: 0.05 }, learningRate: 0.002 },
};
