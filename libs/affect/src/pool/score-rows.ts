import { BASIC_EMOTIONS, EMOTIONS, recordOf, SCORE_STATUSES, VAD_DIMENSIONS } from '#contracts/emotions';
import type { ScoreStatus } from '#contracts/emotions';
import type { Score } from '#contracts/score';
import { UserError } from '#platform/user-error';
import { activate, headOffsets } from '../model/heads.js';
import type { Manifest, Model } from '../model/manifest.js';
import { createVadMapper } from '../model/vad-map.js';

// A score crosses between threads as a row of numbers. These are its columns; values are in thousandths.
const MARK = 0;
const LEADING = 1;
const EMOTION_VALUES = 2;
const INTENSITIES = EMOTION_VALUES + EMOTIONS.length;
const VAD = INTENSITIES + BASIC_EMOTIONS.length;
const ROW_SIZE = VAD + VAD_DIMENSIONS.length;

const HEAD_LABELS = { emotions: EMOTIONS, intensity: BASIC_EMOTIONS, vad: VAD_DIMENSIONS };

export const markOf = (status: ScoreStatus, truncated: boolean): number =>
  2 * SCORE_STATUSES.indexOf(status) + Number(truncated);
const statusOf = (mark: number): ScoreStatus => SCORE_STATUSES[mark >> 1]!;

export function checkEmotionHeads({ name: model, heads, vadMap }: Manifest): void {
  for (const [name, labels] of Object.entries(HEAD_LABELS)) {
    const head = heads.find((candidate) => candidate.name === name);
    if (head ? head.labels.join() === labels.join() : name === 'vad' && vadMap) continue;
    throw new UserError(
      `The model "${model}" cannot give emotion scores: it has no "${name}" head of ${labels.join(', ')}.`,
    );
  }
}

/** The worker's side: from a batch's logits to its rows. */
export function scoreRowWriter(model: Model): (marks: Uint8Array, logits: Float32Array) => Float32Array {
  const { heads } = model.manifest;
  const offsets = headOffsets(heads);
  const [emotionsHead, intensityHead, vadHead] = Object.keys(HEAD_LABELS).map((name) =>
    heads.findIndex((head) => head.name === name),
  ) as [number, number, number];
  const mapVad = createVadMapper(model);

  return (marks, logits) => {
    const rows = new Float32Array(marks.length * ROW_SIZE);
    const outputs = logits.length / marks.length;
    const valuesOf = (head: number, post: number): number[] =>
      activate(heads[head]!, logits, post * outputs + offsets[head]!);
    const write = (values: number[], start: number, least: number): void => {
      // `| 0` turns -0 into 0.
      values.forEach((value, at) => (rows[start + at] = Math.round(1000 * Math.max(least, Math.min(1, value))) | 0));
    };
    marks.forEach((mark, post) => {
      const row = post * ROW_SIZE;
      rows[row + MARK] = mark;
      if (statusOf(mark) !== 'scored') return;
      const emotions = valuesOf(emotionsHead, post);
      const intensity = valuesOf(intensityHead, post);
      rows[row + LEADING] = emotions.indexOf(Math.max(...emotions));
      write(emotions, row + EMOTION_VALUES, 0);
      write(intensity, row + INTENSITIES, 0);
      write(mapVad(intensity, vadHead < 0 ? undefined : valuesOf(vadHead, post)), row + VAD, -1);
    });
    return rows;
  };
}

/** The main thread's side. */
export function readScoreRow(rows: Float32Array, post: number, model: string): Score {
  const row = post * ROW_SIZE;
  const mark = rows[row + MARK]!;
  const status = statusOf(mark);
  const isScored = status === 'scored';
  return {
    status,
    emotion: isScored ? EMOTIONS[rows[row + LEADING]!]! : null,
    emotions: isScored ? recordOf(EMOTIONS, (_, at) => rows[row + EMOTION_VALUES + at]! / 1000) : null,
    intensity: isScored ? recordOf(BASIC_EMOTIONS, (_, at) => rows[row + INTENSITIES + at]! / 1000) : null,
    vad: isScored ? recordOf(VAD_DIMENSIONS, (_, at) => rows[row + VAD + at]! / 1000) : null,
    news: null,
    truncated: mark % 2 === 1,
    model,
  };
}
