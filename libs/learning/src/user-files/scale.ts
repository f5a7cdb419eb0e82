import { VAD_DIMENSIONS } from '#contracts/emotions';
import { quoted } from '#formats/errors';
import { UserError } from '#platform/user-error';

export type Scale = readonly [low: number, high: number];

export const scaleText = ([low, high]: Scale): string => `${low}..${high}`;

export function parseScale(text: string): Scale {
  const [, low, high] = /^(-?\d+(?:\.\d+)?)\s*(?:\.\.|-|:|to)\s*(-?\d+(?:\.\d+)?)$/.exec(text.trim()) ?? [];
  if (Number(low) < Number(high)) return [Number(low), Number(high)];
  throw new UserError(`${quoted(text)} is not a scale. Write its lowest and highest rating, as in 1..9 or 0..100.`);
}

/** The scale on which Moodwire gives a score of this name. */
export function ownScale(name: string): Scale {
  return (VAD_DIMENSIONS as readonly string[]).includes(name) ? [-1, 1] : [0, 1];
}

export function rescale(value: number, [low, high]: Scale, [toLow, toHigh]: Scale): number {
  return toLow + ((value - low) * (toHigh - toLow)) / (high - low);
}

export const isOutside = (value: number, [low, high]: Scale): boolean => value < low || value > high;

/** The least and the greatest of the known values. */
export function rangeOf(values: readonly number[]): Scale {
  const known = values.filter(Number.isFinite);
  return [known.reduce((a, b) => Math.min(a, b), Infinity), known.reduce((a, b) => Math.max(a, b), -Infinity)];
}
