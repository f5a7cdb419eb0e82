import type { Emotion } from '#contracts/emotions';
import type { Figures } from '#contracts/figures';
import type { ReactNode } from 'react';
import { CategoryLabel, EMOTION_ORDER } from '../ui/categories.js';
import { countOf, formatCount, formatScore } from '../ui/format.js';
import { navigate } from '../view/navigation.js';
import type { View } from '../view/view.js';
import { ShareChange } from './change.js';
import { describeInterval, describeMargin, describeShare, isFew } from './figures.js';

interface Props extends Pick<View, 'measure' | 'category'> {
  summary: Figures;
  previous?: Figures;
  /** A click also drops the selected steps, so that it lists exactly the posts that the tile counts. */
  keepsSelection?: boolean;
}

type FigureProps = Pick<Props, 'summary' | 'previous'> & { emotion: Emotion };

function Share({ summary, previous, emotion }: FigureProps): ReactNode {
  return (
    <>
      <strong>
        {describeShare(summary, emotion)} <small>{describeMargin(summary, emotion)}</small>
      </strong>
      <span className="hint">{countOf(summary.emotions[emotion], 'post')}</span>
      <ShareChange now={summary} before={previous} emotion={emotion} />
    </>
  );
}

function Intensity({ summary, previous, emotion }: FigureProps): ReactNode {
  const meanIn = (figures?: Figures): number | undefined =>
    emotion === 'neutral' ? undefined : figures?.intensity?.[emotion];
  const [now, before] = [meanIn(summary), meanIn(previous)];
  return (
    <>
      <strong>{now === undefined ? '–' : formatScore(now)}</strong>
      {before !== undefined && !isFew(previous!) && <span className="change">was {formatScore(before)}</span>}
      <span className="hint">leads in {formatCount(summary.emotions[emotion])}</span>
    </>
  );
}

/** The chart's legend, the range's totals and the emotion filter in one. */
export function EmotionTiles({ summary, previous, measure, category, keepsSelection }: Props): ReactNode {
  const Figure = measure === 'intensity' ? Intensity : Share;
  return (
    <div className="emotion-tiles" role="group" aria-label="Show one emotion">
      {EMOTION_ORDER.map((emotion) => (
        <button
          key={emotion}
          title={Figure === Share ? describeInterval(summary, emotion) : undefined}
          aria-pressed={emotion === category}
          onClick={() =>
            navigate({
              category: emotion === category ? undefined : emotion,
              ...(!keepsSelection && { selection: undefined }),
            })
          }
        >
          <CategoryLabel category={emotion} />
          <Figure summary={summary} previous={previous} emotion={emotion} />
        </button>
      ))}
    </div>
  );
}
