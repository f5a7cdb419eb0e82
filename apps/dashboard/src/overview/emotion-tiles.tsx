import type { Summary } from '#contracts/figures';
import type { ReactNode } from 'react';
import { CategoryLabel, EMOTION_ORDER } from '../ui/categories.js';
import { countOf } from '../ui/format.js';
import { navigate } from '../view/navigation.js';
import type { Category } from '../view/view.js';
import { describeShare } from './figures.js';

/** The chart's legend, the range's totals and the emotion filter in one. */
export function EmotionTiles({ summary, category }: { summary: Summary; category?: Category }): ReactNode {
  return (
    <div className="emotion-tiles" role="group" aria-label="Show one emotion">
      {EMOTION_ORDER.map((emotion) => (
        <button
          key={emotion}
          aria-pressed={emotion === category}
          onClick={() => navigate({ category: emotion === category ? undefined : emotion })}
        >
          <CategoryLabel category={emotion} />
          <strong>{describeShare(summary, emotion)}</strong>
          <span className="hint">{countOf(summary.emotions[emotion], 'post')}</span>
        </button>
      ))}
    </div>
  );
}
