import type { Emotion } from '#contracts/emotions';
import type { Figures } from '#contracts/figures';
import type { ReactNode } from 'react';
import { formatPoints, formatShare } from '../ui/format.js';
import { intervalOf, isFew } from './figures.js';

/** A share's change on the previous period, stressed only where the two intervals do not overlap. */
export function ShareChange({ now, before, emotion }: { now: Figures; before?: Figures; emotion: Emotion }): ReactNode {
  if (!before || isFew(before) || isFew(now)) return null;
  const [a, b] = [intervalOf(now, emotion), intervalOf(before, emotion)];
  const clear = a.low > b.high || a.high < b.low;
  const points = formatPoints(Math.abs(a.share - b.share));
  return (
    <span
      className={clear ? 'change clear' : 'change'}
      title={`${formatShare(b.share)} in the previous period${clear ? '' : '; the change could be chance'}`}
    >
      {points === formatPoints(0) ? '±' : a.share > b.share ? '▲' : '▼'} {points}
      <span className="unit"> pts</span>
    </span>
  );
}
