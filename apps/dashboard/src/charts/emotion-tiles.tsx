import type { Figures } from '#contracts/figures';
import type { ReactNode } from 'react';
import { CategoryLabel, EMOTION_ORDER } from '../ui/categories.js';
import { countOf } from '../ui/format.js';
import { navigate } from '../view/navigation.js';
import type { Category } from '../view/view.js';
import { ShareChange } from './change.js';
import { describeInterval, describeMargin, describeShare } from './figures.js';

interface Props {
  summary: Figures;
  previous?: Figures;
  category?: Category;
  /** A click also drops the selected steps, so that it lists exactly the posts that the tile counts. */
  keepsSelection?: boolean;
}

/** The chart's legend, the range's totals and the emotion filter in one. */
export function EmotionTiles({ summary, previous, category, keepsSelection }: Props): ReactNode {
  return (
    <div className="emotion-tiles" role="group" aria-label="Show one emotion">
      {EMOTION_ORDER.map((emotion) => (
        <button
          key={emotion}
          title={describeInterval(summary, emotion)}
          aria-pressed={emotion === category}
          onClick={() =>
            navigate({
              category: emotion === category ? undefined : emotion,
              ...(!keepsSelection && { selection: undefined }),
            })
          }
        >
          <CategoryLabel category={emotion} />
          <strong>
            {describeShare(summary, emotion)} <small>{describeMargin(summary, emotion)}</small>
          </strong>
          <span className="hint">{countOf(summary.emotions[emotion], 'post')}</span>
          <ShareChange now={summary} before={previous} emotion={emotion} />
        </button>
      ))}
    </div>
  );
}
