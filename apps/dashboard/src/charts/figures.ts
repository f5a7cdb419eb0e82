import { EMOTIONS, type Emotion } from '#contracts/emotions';
import type { Figures, Timeseries } from '#contracts/figures';
import { shareOf, type Share } from '#contracts/share';
import type { Query } from '../api/http.js';
import { formatGrowth, formatPoints, formatShare } from '../ui/format.js';
import type { Category } from '../view/view.js';

export type Point = Timeseries['points'][number];

/** Below this many scored posts, a share can be off by more than 20 points. */
export const FEW_POSTS = 20;

export const isFew = ({ scored }: Figures): boolean => scored < FEW_POSTS;

export function isEmotion(category: Category): category is Emotion {
  return (EMOTIONS as readonly string[]).includes(category);
}

export function emotionOf(category: Category | undefined): Emotion | undefined {
  return category && isEmotion(category) ? category : undefined;
}

export function categoryQuery(category: Category | undefined): Query {
  return { [emotionOf(category) ? 'emotion' : 'status']: category };
}

export function countIn(figures: Figures, category: Category | undefined): number {
  if (!category) return figures.posts;
  return isEmotion(category) ? figures.emotions[category] : figures.unscored[category];
}

/** An emotion's share is of the scored posts, so that unscored ones never dilute it; theirs is of all posts. */
function baseOf(figures: Figures, category: Category): number {
  return isEmotion(category) ? figures.scored : figures.posts;
}

export function shareIn(figures: Figures, category: Category): number {
  return countIn(figures, category) / (baseOf(figures, category) || 1);
}

/** "3 of 7" where a percentage would claim too much. */
export function describeShare(figures: Figures, category: Category): string {
  const base = baseOf(figures, category);
  if (!base) return '–';
  return base < FEW_POSTS ? `${countIn(figures, category)} of ${base}` : formatShare(shareIn(figures, category));
}

export function intervalOf({ emotions, scored }: Figures, emotion: Emotion): Share {
  return shareOf(emotions[emotion], scored);
}

export function describeInterval(figures: Figures, emotion: Emotion): string | undefined {
  if (!figures.scored) return undefined;
  const { low, high } = intervalOf(figures, emotion);
  return `95% interval: ${formatShare(low)} to ${formatShare(high)}`;
}

export function describeMargin(figures: Figures, emotion: Emotion): string | undefined {
  if (isFew(figures)) return undefined;
  const { low, high } = intervalOf(figures, emotion);
  return `±${formatPoints((high - low) / 2)}`;
}

/** A count's change. A percentage of a handful says little, so there the earlier count is given. */
export function describeGrowth(now: number, before: number): string {
  return before < FEW_POSTS ? `was ${before}` : formatGrowth(now / before - 1);
}
