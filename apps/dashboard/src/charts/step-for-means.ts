import type { Step, Timeseries } from '#contracts/figures';
import { STEP_SIZES } from '../view/range.js';
import { keysOf } from '../view/view.js';
import { FEW_POSTS } from './figures.js';

/** With this many in the usual step, the quieter ones have enough too. */
const USUAL_POSTS = 1.5 * FEW_POSTS;
const FEWEST_STEPS = 12;

/** A longer step, where this one has so few posts that its means would be scattered dots and not lines. */
export function stepForMeans({ step, points }: Pick<Timeseries, 'step' | 'points'>): Step | undefined {
  const counts = points.map(({ scored }) => scored).filter(Boolean);
  const usual = counts.sort((a, b) => a - b)[counts.length >> 1];
  if (!usual || usual >= USUAL_POSTS) return undefined;
  const times = (other: Step): number => STEP_SIZES[other].ms / STEP_SIZES[step].ms;
  const longer = keysOf(STEP_SIZES).filter((each) => times(each) > 1 && points.length / times(each) >= FEWEST_STEPS);
  return longer.find((each) => usual * times(each) >= USUAL_POSTS) ?? longer.at(-1);
}
