export interface Correlation {
  r: number;
  /** The number of items that it was measured on. */
  n: number;
}

/** The chance of a standard normal value at least this far from 0, to 2e-7 (Abramowitz & Stegun 7.1.26). */
function twoTailedP(z: number): number {
  const x = Math.abs(z) / Math.SQRT2;
  const t = 1 / (1 + 0.3275911 * x);
  const terms = [1.061405429, -1.453152027, 1.421413741, -0.284496736, 0.254829592];
  return Math.min(1, terms.reduce((total, term) => (total + term) * t, 0) * Math.exp(-x * x));
}

/** Fisher's two-tailed test of correlations from independent samples. `z` is positive where the first is higher. */
export function compareCorrelations(first: Correlation, second: Correlation): { z: number; p: number } {
  const z = (Math.atanh(first.r) - Math.atanh(second.r)) / Math.sqrt(1 / (first.n - 3) + 1 / (second.n - 3));
  return { z, p: twoTailedP(z) };
}
