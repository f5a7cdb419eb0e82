import type { RatedPairs } from '#affect/vad/knn';
import { VAD_DIMENSIONS } from '#contracts/emotions';
import { groupBy } from '../supervised/dataset.js';
import { Random } from '../training/random.js';
import { FOLDS } from './choose-k.js';

/** The two ways to rate emotion between which Buechel & Hahn (2017) map. */
export const FORMATS = ['emotions', 'vad'] as const;
export type Format = (typeof FORMATS)[number];

export const RATINGS: Record<Format, readonly string[]> = {
  emotions: ['joy', 'anger', 'sadness', 'fear', 'disgust'],
  vad: VAD_DIMENSIONS,
};

export const otherThan = (format: Format): Format => (format === 'vad' ? 'emotions' : 'vad');

/** `[item][rating]` in each format. */
export type DoublyRated = Record<Format, number[][]>;

export function pairsTo(to: Format, rated: DoublyRated): RatedPairs {
  return { inputs: rated[otherThan(to)], outputs: rated[to] };
}

/** Each item's fold, at random. Items with equal keys share a fold, so that none is predicted from its own copy. */
export function randomFolds(keys: readonly string[], seed: number): number[] {
  const folds = keys.map(() => 0);
  new Random(seed).shuffled(groupBy([...keys.keys()], (item) => keys[item])).forEach((copies, place) => {
    for (const item of copies) folds[item] = place % FOLDS;
  });
  return folds;
}
