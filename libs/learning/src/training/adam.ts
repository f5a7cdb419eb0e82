import type { Weights } from '#affect/model/manifest';
import type { Gradients } from './gradients.js';

const [FIRST_DECAY, SECOND_DECAY, EPSILON] = [0.9, 0.999, 1e-8];
/** One wild batch would otherwise swell the second moments and stall the next thousand steps. */
const LARGEST_NORM = 5;

export interface AdamState {
  step: number;
  /** By weight, the first and second moment of each value, interleaved. */
  moments: Record<string, Float32Array>;
}

function squaredNorm(values: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += values[at]! * values[at]!;
  return sum;
}

function update(
  values: Float32Array,
  moments: Float32Array,
  start: number,
  gradient: Float32Array,
  scale: number,
  rate: number,
): void {
  for (let at = 0; at < gradient.length; at++) {
    const slope = gradient[at]! * scale;
    const place = start + at;
    const first = (moments[2 * place] = FIRST_DECAY * moments[2 * place]! + (1 - FIRST_DECAY) * slope);
    const second = (moments[2 * place + 1] =
      SECOND_DECAY * moments[2 * place + 1]! + (1 - SECOND_DECAY) * slope * slope);
    values[place]! -= (rate * first) / (Math.sqrt(second) + EPSILON);
  }
}

/** One step of Adam, in place. Of the embedding, it touches only the rows that have a gradient. */
export function applyAdam(
  weights: Weights,
  state: AdamState,
  { dense, rows }: Omit<Gradients, 'loss'>,
  rates: { dense: number; embedding: number },
): void {
  state.step++;
  const norm = Math.sqrt(Object.values(dense).reduce((sum, gradient) => sum + squaredNorm(gradient), 0));
  const scale = Math.min(1, LARGEST_NORM / norm);
  const correction = Math.sqrt(1 - SECOND_DECAY ** state.step) / (1 - FIRST_DECAY ** state.step);

  function apply(name: string, start: number, gradient: Float32Array, rate: number): void {
    const { data } = weights[name]!;
    update(
      data,
      (state.moments[name] ??= new Float32Array(2 * data.length)),
      start,
      gradient,
      scale,
      rate * correction,
    );
  }

  for (const [name, gradient] of Object.entries(dense)) apply(name, 0, gradient, rates.dense);
  if (rates.embedding === 0) return;
  for (const [id, gradient] of rows) apply('embedding', id * gradient.length, gradient, rates.embedding);
}
