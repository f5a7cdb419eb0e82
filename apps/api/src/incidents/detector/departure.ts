/** How a count arises from a level and a size: posts from hours, or an emotion's posts from scored posts. */
export interface Scale {
  mean(level: number, size: number): number;
  /** The level that a count suggests, finite also for a count of none or all. */
  levelOf(count: number, size: number): number;
  /** The count's variance by chance alone, which is also how much it tells about the level. */
  information(mean: number, size: number): number;
  deviance(count: number, mean: number, size: number): number;
}

const surprise = (count: number, mean: number): number => (count > 0 ? count * Math.log(count / mean) : 0);

/** Poisson counts; the level is the logarithm of the posts in an hour. */
export const RATE: Scale = {
  mean: (level, hours) => hours * Math.exp(level),
  levelOf: (count, hours) => Math.log((count + 0.5) / hours),
  information: (mean) => mean,
  deviance: (count, mean) => 2 * (surprise(count, mean) - count + mean),
};

/** Binomial counts; the level is the log-odds. */
export const SHARE: Scale = {
  mean: (level, posts) => posts / (1 + Math.exp(-level)),
  levelOf: (count, posts) => Math.log((count + 0.5) / (posts - count + 0.5)),
  information: (mean, posts) => mean * (1 - mean / posts),
  deviance: (count, mean, posts) => 2 * (surprise(count, mean) + surprise(posts - count, posts - mean)),
};

export interface Departure {
  /** How far the level most likely was from the expected one. */
  shift: number;
  /** The signed root of the likelihood ratio: close to a standard normal score, even for a handful of posts. */
  score: number;
  information: number;
}

const NEWTON_STEPS = 4;

/** Weighs a count against a level that is itself uncertain, by a normal error of this `variance`. */
export function departure(scale: Scale, count: number, size: number, level: number, variance: number): Departure {
  let shift = scale.levelOf(count, size) - level;
  let mean = scale.mean(level + shift, size);
  for (let step = 0; step < NEWTON_STEPS; step++) {
    shift += (count - mean - shift / variance) / (scale.information(mean, size) + 1 / variance);
    mean = scale.mean(level + shift, size);
  }
  const ratio = Math.max(scale.deviance(count, mean, size), 0) + shift ** 2 / variance;
  return { shift, score: Math.sign(shift) * Math.sqrt(ratio), information: scale.information(mean, size) };
}
