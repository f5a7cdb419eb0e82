import type { Comparison } from '#contracts/analysis';
import type { CSSProperties, ReactNode } from 'react';
import { ShareChange } from '../charts/change.js';
import { describeGrowth, describeInterval, describeShare, isFew, shareIn } from '../charts/figures.js';
import { useIsCovered } from '../scope/use-previous.js';
import { CategoryLabel, EMOTION_ORDER, Meter } from '../ui/categories.js';
import { formatCount, formatShare, formatSigned } from '../ui/format.js';
import { ViewLink } from '../view/navigation.js';
import type { Range } from '../view/range.js';
import { NO_FILTER, type View } from '../view/view.js';
import './compare.css';
import type { Series } from './use-comparison.js';

export const nameOf = ({ label }: Series): string => label || 'No value';

export function postsOf({ filter }: Series, range: Range): Partial<View> {
  return { ...NO_FILTER, ...filter, page: 'overview', range, category: undefined, selection: undefined };
}

function Row({ series, range, covered }: { series: Series; range: Range; covered: boolean }): ReactNode {
  const { summary, shareOfVoice } = series;
  const previous = covered ? summary.previous : undefined;
  const posts = postsOf(series, range);
  return (
    <tr>
      <th scope="row">
        <ViewLink className="quiet clipped" to={posts}>
          {nameOf(series)}
        </ViewLink>
      </th>
      <td className="number">
        <ViewLink className="quiet" to={posts}>
          {formatCount(summary.posts)}
        </ViewLink>
        {previous && <span className="change">{describeGrowth(summary.posts, previous.posts)}</span>}
      </td>
      <td>
        <span className="voice">
          <span className="number">{formatShare(shareOfVoice)}</span>
          <Meter value={shareOfVoice} />
        </span>
      </td>
      {EMOTION_ORDER.map((emotion) => (
        <td
          key={emotion}
          className={`number share is-${emotion}`}
          style={{ '--share': isFew(summary) ? 0 : shareIn(summary, emotion) } as CSSProperties}
        >
          <ViewLink className="quiet" to={{ ...posts, category: emotion }} title={describeInterval(summary, emotion)}>
            {describeShare(summary, emotion)}
          </ViewLink>
          <ShareChange now={summary} before={previous} emotion={emotion} />
        </td>
      ))}
      <td className={isFew(summary) ? 'number hint' : 'number'}>
        {summary.vad ? formatSigned(summary.vad.valence) : '–'}
      </td>
    </tr>
  );
}

export function ComparisonTable({
  comparison: { series, posts },
  range,
}: {
  comparison: Comparison;
  range: Range;
}): ReactNode {
  const covered = useIsCovered()(series[0]?.summary.previous);
  const others = posts - series.reduce((sum, { summary }) => sum + summary.posts, 0);
  return (
    <div className="comparison" role="region" aria-label="Comparison" tabIndex={0}>
      <table>
        <thead>
          <tr>
            <td />
            <th className="number">Posts</th>
            <th>Share of voice</th>
            {EMOTION_ORDER.map((emotion) => (
              <th key={emotion} className="number">
                <CategoryLabel category={emotion} />
              </th>
            ))}
            <th className="number">Valence</th>
          </tr>
        </thead>
        <tbody>
          {series.map((each) => (
            <Row key={each.label} series={each} range={range} covered={covered} />
          ))}
          {others > 0 && (
            <tr className="hint">
              <th scope="row">All other values</th>
              <td className="number">{formatCount(others)}</td>
              <td colSpan={EMOTION_ORDER.length + 2}>{formatShare(others / posts)}</td>
            </tr>
          )}
        </tbody>
      </table>
    </div>
  );
}
