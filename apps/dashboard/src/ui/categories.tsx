import type { Emotion, VadDimension } from '#contracts/emotions';
import type { ReactNode } from 'react';
import type { Category } from '../view/view.js';
import { capitalised } from './format.js';

/** Unpleasant feelings first, so that together they read as one block from a chart's baseline. */
export const EMOTION_ORDER: Emotion[] = ['anger', 'disgust', 'fear', 'sadness', 'surprise', 'joy', 'neutral'];

export function labelOf(category: Category | VadDimension): string {
  if (category === 'empty') return 'No text';
  return category === 'unsupported-language' ? 'Other language' : capitalised(category);
}

/** The class sets `--color`; see theme.css. */
export function CategoryLabel({ category }: { category: Category | VadDimension }): ReactNode {
  return (
    <span className={`category is-${category}`}>
      <i className="swatch" />
      {labelOf(category)}
    </span>
  );
}

/** A bar for a value from 0 to 1, which must also stand beside it as a number or a title. */
export function Meter({ category, value }: { category?: Category; value: number }): ReactNode {
  return (
    <span className={category ? `meter is-${category}` : 'meter'} aria-hidden>
      <i style={{ width: `${value * 100}%` }} />
    </span>
  );
}
