import type { Head } from '#affect/model/manifest';
import { BASIC_EMOTIONS, type Emotion, EMOTIONS, VAD_DIMENSIONS } from '#contracts/emotions';
import { INTENSITY_EMOTIONS } from '../corpora/semeval2018.js';
import type { Example } from '../training/example.js';

export type Labels = Pick<Example, 'targets' | 'emphasis' | 'weight'>;
export type Row = Labels & { text: string };

/** Rows, with the heads that only this task trains. Those let a corpus teach the encoder without bending what is served. */
export interface Task {
  rows: Row[];
  heads?: Head[];
}

/** How likely each emotion is; one left out is unknown. */
export type Presence = Partial<Record<Emotion, number>>;

export const SERVED_HEADS: Head[] = [
  { name: 'emotions', kind: 'multi-label', labels: [...EMOTIONS] },
  { name: 'intensity', kind: 'multi-label', labels: [...BASIC_EMOTIONS] },
  { name: 'vad', kind: 'regression', labels: [...VAD_DIMENSIONS] },
];

/** Where each served intensity lies among EI-reg's; -1 for disgust and surprise, which nobody rated. */
export const RATED_COLUMNS = BASIC_EMOTIONS.map((emotion) =>
  INTENSITY_EMOTIONS.findIndex((other) => other === emotion),
);

export const NO_EMOTION = { anger: 0, disgust: 0, fear: 0, joy: 0, sadness: 0, surprise: 0, neutral: 0 };

/** The intensity of an emotion that is present and was not rated: the middle of the scale. */
const UNRATED_INTENSITY = 0.5;

export function indicator(labels: readonly string[], present: readonly string[]): number[] {
  return labels.map((label) => Number(present.includes(label)));
}

/** Targets for the served heads from what is known of a text's emotions and, roughly, its valence. */
export function servedLabels(presence: Presence, valence?: number): Required<Omit<Labels, 'weight'>> {
  const emotions = EMOTIONS.map((emotion) => presence[emotion] ?? NaN);
  const guess = (emotion: Emotion): number => UNRATED_INTENSITY * (presence[emotion] ?? NaN);
  const intensities = { intensity: BASIC_EMOTIONS.map(guess), 'ei-reg': INTENSITY_EMOTIONS.map(guess) };
  return {
    targets: { emotions, ...intensities, ...(valence !== undefined && { vad: [valence, NaN, NaN] }) },
    // EI-reg has no plain texts, so these guesses are all that tells its head that they are near 0.
    emphasis: { intensity: 0.3, 'ei-reg': 0.15 },
  };
}

/** EmoBank's 1..5 as served: nearly all of its ratings lie from 2 to 4, which become -1 to 1. */
export function servedRating(rating: number): number {
  return rating - 3;
}
