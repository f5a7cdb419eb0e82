export interface Share {
  share: number;
  low: number;
  high: number;
}

const Z_95 = 1.96;

/** With Wilson's 95% interval, which stays sound for a handful of posts and for shares near 0 or 1. */
export function shareOf(count: number, total: number): Share {
  const pull = Z_95 ** 2;
  const centre = (count + pull / 2) / (total + pull);
  const margin = (Z_95 * Math.sqrt((count * (total - count)) / total + pull / 4)) / (total + pull);
  return { share: count / total, low: Math.max(centre - margin, 0), high: Math.min(centre + margin, 1) };
}
