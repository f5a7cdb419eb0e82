import { recordOf, VAD_DIMENSIONS, type VadDimension } from '#contracts/emotions';
import { activate } from './model/heads.js';
import type { Manifest, ModelDraft } from './model/manifest.js';
import { createVadMapper } from './model/vad-map.js';

/** What a model of a user's own classes or scores says of a text. */
export interface OwnScore {
  /** The likeliest class. */
  label?: string;
  /** The score, where the model has just one. */
  value?: number;
  /** Each class's probability, or each score. */
  scores: Record<string, number>;
  /** Where the scores are intensities of emotions. */
  vad?: Record<VadDimension, number>;
}

/** Such a model runs through `openPredictor`; any other gives emotion scores. */
export function isOwnModel({ heads }: Pick<Manifest, 'heads'>): boolean {
  return !heads.some(({ name }) => name === 'emotions');
}

const rounded = (value: number): number => Number(value.toPrecision(5));

/** The result turns a predictor's answer into one score for each text. */
export function createOwnReader(model: ModelDraft): (logits: Record<string, Float32Array[]>) => OwnScore[] {
  const head = model.manifest.heads[0]!;
  const mapVad = model.manifest.vadMap && createVadMapper(model);
  return (logits) =>
    logits[head.name]!.map((row) => {
      const values = activate(head, row, 0);
      const scores = Object.fromEntries(head.labels.map((label, index) => [label, rounded(values[index]!)]));
      if (head.kind !== 'regression') return { label: head.labels[values.indexOf(Math.max(...values))]!, scores };
      const vad = mapVad?.(values);
      return {
        ...(values.length === 1 && { value: rounded(values[0]!) }),
        scores,
        ...(vad && { vad: recordOf(VAD_DIMENSIONS, (_, index) => rounded(vad[index]!)) }),
      };
    });
}
