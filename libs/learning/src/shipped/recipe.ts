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

  tuning: {
    options: {
      epochs: 4,
      batchSize: 64,
      learningRate: 0.0015,
      embeddingLearningRate: 0.0015,
      decay: true,
      averaging: 1500,
      dropout: { word: 0.05, embedding: 0.25, recurrent: 0.1, output: 0.2 },
    },
    passes: {
      semeval2018: 7,
      goEmotions: 3.3,
      emoBank: 7,
      brands: 4,
      sentiment: 0.7,
      irony: 2,
      maskedEmotion: 0.3,
      subtitles: 0.4,
      mishaps: 0.3,
      grievances: 2,
      generated: 1.3,
    },
    /** The positives of an emotion weigh n / (k n_c) to this power. The cuts then undo what that adds to its share. */
    classWeightPower: 0.3,
  },

  /** Small enough to tune on two cores in under an hour. With a GPU, name a larger base, freeze nothing and raise the passes. */
  teacher: {
    base: 'distilbert/distilroberta-base',
    frozenLayers: 2,
    dropout: 0,
    batchSize: 16,
    learningRate: 0.00007,
    headLearningRate: 0.001,
    passes: {
      semeval2018: 2.2,
      emoBank: 1.7,
      goEmotions: 0.3,
      brands: 0.6,
      sentiment: 0.03,
      irony: 0.2,
      grievances: 0.2,
      generated: 0.05,
    },
  },

  distillation: {
    texts: { service: 10_240, tweets: 51_200, prose: 51_200 },
    borrowing: { wellKnown: 12_000, ridge: 3, most: 0.8, halfAt: 2000 },
    /** For each head that gets soft labels: the transformer's share of them, and their factor in the loss. */
    heads: {
      emotions: { share: 0.45, emphasis: 1.5 },
      'e-c': { share: 0.5, emphasis: 0.5 },
      goemotions: { share: 0.4, emphasis: 0.4 },
      sentiment: { share: 0.5, emphasis: 0.5 },
      intensity: { share: 0.5, emphasis: 0.3 },
      'ei-reg': { share: 0.65, emphasis: 6 },
      vad: { share: 0.75, emphasis: 9 },
    },
    fromTweetHeads: 0.5,
    softPasses: 7,
    passes: { semeval2018: 3, goEmotions: 2.5, emoBank: 3, brands: 3, sentiment: 0.2, grievances: 4, generated: 1.5 },
    options: {
      epochs: 7,
      batchSize: 128,
      learningRate: 0.002,
      embeddingLearningRate: 0.0015,
      decay: true,
      dropout: { word: 0.02, embedding: 0.1, output: 0.05 },
    },
    classWeightPower: 0,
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
