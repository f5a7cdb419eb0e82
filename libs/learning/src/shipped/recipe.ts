import type { NetworkConfig } from '#affect/model/manifest';

/** Every setting of the shipped model. `moodwire build-model` follows it, and stores it in the model's manifest. */
export const RECIPE = {
  name: 'moodwire-1',
  seed: 1,
  network: {
    embeddingSize: 128,
    hiddenSize: 128,
    bidirectional: true,
    pooling: 'max-attention',
    maxTokens: 128,
  } satisfies NetworkConfig,

  vocabulary: {
    size: 52_000,
    /** Occurrences that a token needs, with and without a GloVe vector. */
    minCount: { withVector: 3, withoutVector: 8 },
    /** This many of GloVe's commonest words are kept even if no post has them. */
    commonWords: 15_000,
    /** A word that is capitalised this often in the middle of a sentence is a name. */
    nameShare: 0.6,
  },

  /** Cheap, noisy labels in bulk. `passes` is how often a task's rows are seen in all; an epoch is a share of them. */
  pretraining: {
    options: {
      epochs: 12,
      batchSize: 128,
      learningRate: 0.003,
      embeddingLearningRate: 0.006,
      decay: true,
      dropout: { word: 0.02, embedding: 0.05, output: 0.05 },
    },
    passes: {
      darkEmoji: 2,
      otherEmoji: 1.2,
      sentiment140: 1.3,
      maskedEmotion: 2,
      sentiment: 1.5,
      crowdflower: 1,
      subtitles: 1,
      goEmotions: 1,
    },
  },

  /** Arousal and dominance vary less than valence, so their errors weigh more. */
  vadWeights: [1, 2, 2.5],

  /** The teacher, and the peer that the card and the benchmarks compare with. Both have the same lessons. */
  transformers: {
    teacher: {
      base: 'FacebookAI/roberta-large',
      members: 2,
      frozenLayers: 0,
      dropout: 0.1,
      batchSize: 64,
      learningRate: 0.00002,
      headLearningRate: 0.0003,
    },
    peer: {
      base: 'FacebookAI/roberta-base',
      members: 1,
      frozenLayers: 0,
      dropout: 0.1,
      batchSize: 64,
      learningRate: 0.00004,
      headLearningRate: 0.0005,
    },
    passes: {
      semeval2018: 5,
      emoBank: 4,
      goEmotions: 2,
      brands: 2.5,
      sentiment: 0.6,
      irony: 1.5,
      grievances: 1,
      generated: 0.4,
    },
  },

  variations: {
    base: 'FacebookAI/roberta-base',
    copies: { semeval2018: 26, emoBank: 22, goEmotions: 3.5, brands: 8, irony: 4, grievances: 4, generated: 2 },
  },

  distillation: {
    /** Beside those about service. */
    texts: { tweets: 330_000 },
    borrowing: { wellKnown: 12_000, ridge: 3, most: 0.8, halfAt: 2000 },
    softPasses: 4,
    /** Each head's factor in the loss of a soft label. */
    emphasis: {
      emotions: 1.5,
      'e-c': 0.5,
      goemotions: 0.5,
      intensity: 0.5,
      'ei-reg': 6,
      vad: 7,
      sentiment: 0.5,
      irony: 0.2,
    },
    passes: {
      semeval2018: 4,
      goEmotions: 2,
      emoBank: 4,
      brands: 3,
      sentiment: 0.3,
      irony: 1,
      grievances: 2,
      generated: 2,
    },
    options: {
      epochs: 12,
      batchSize: 128,
      learningRate: 0.003,
      embeddingLearningRate: 0.003,
      decay: true,
      dropout: { word: 0.01, embedding: 0.05 },
    },
  },

  intensities: {
    options: { epochs: 12, batchSize: 64, learningRate: 0.003, decay: true, dropout: { output: 0.5 } },
    /** The share of plain posts in which an emotion's intensity is served as 0. More lowers r. */
    floorQuantile: 0.4,
  },

  /** How far an emotion's share of posts above its cut may be from its true share, on development data. */
  maxShareError: 0.035,
  vadMap: { inputs: ['anger', 'disgust', 'fear', 'joy', 'sadness'], levels: 7 },
};
