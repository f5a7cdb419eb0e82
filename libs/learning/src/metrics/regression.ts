import { mean } from './statistics.js';

export function meanSquaredError(gold: ArrayLike<number>, predicted: ArrayLike<number>): number {
  return mean(Array.from(gold, (value, row) => (value - predicted[row]!) ** 2));
}

/** Pearson's r; 0 where either side is constant. */
export function pearson(xs: ArrayLike<number>, ys: ArrayLike<number>): number {
  const meanX = mean(xs);
  const meanY = mean(ys);
  let xy = 0;
  let xx = 0;
  let yy = 0;
  for (let row = 0; row < xs.length; row++) {
    const x = xs[row]! - meanX;
    const y = ys[row]! - meanY;
    xy += x * y;
    xx += x * x;
    yy += y * y;
  }
  return xx * yy === 0 ? 0 : xy / Math.sqrt(xx * yy);
}
