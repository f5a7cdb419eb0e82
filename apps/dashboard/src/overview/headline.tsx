import { BASIC_EMOTIONS, type VadDimension } from '#contracts/emotions';
import type { Summary } from '#contracts/figures';
import type { ReactNode } from 'react';
import { labelOf } from '../ui/categories.js';
import { countOf, formatCount, formatSigned } from '../ui/format.js';
import { describeShare, isFew } from './figures.js';

function Figure({ label, value, children }: { label: string; value: string; children: ReactNode }): ReactNode {
  return (
    <div>
      <dt>{label}</dt>
      <dd className="figure">{value}</dd>
      <dd className="hint">{children}</dd>
    </div>
  );
}

interface MeanProps {
  summary: Summary;
  dimension: VadDimension;
  ends: [low: string, high: string];
}

function Mean({ summary, dimension, ends }: MeanProps): ReactNode {
  const value = summary.vad?.[dimension];
  return (
    <Figure label={`Mean ${dimension}`} value={value === undefined ? '–' : formatSigned(value)}>
      {value === undefined || isFew(summary) ? (
        describeBase(summary)
      ) : (
        <span className="gauge" title="From −1 to +1">
          {ends[0]}
          <span className="track">
            <i style={{ left: `${(value + 1) * 50}%` }} />
          </span>
          {ends[1]}
        </span>
      )}
    </Figure>
  );
}

function describeBase({ scored }: Summary): string {
  return scored ? `from only ${countOf(scored, 'post')}` : 'no scored posts';
}

export function Headline({ summary }: { summary: Summary }): ReactNode {
  const { posts, scored, emotions } = summary;
  const most = Math.max(...BASIC_EMOTIONS.map((emotion) => emotions[emotion]));
  const [top, tied] = BASIC_EMOTIONS.filter((emotion) => most > 0 && emotions[emotion] === most);
  return (
    <dl className="headline card" aria-label="Headline figures">
      <Figure label="Posts" value={formatCount(posts)}>
        {posts === scored ? 'all scored' : `${formatCount(posts - scored)} not scored`}
      </Figure>
      <Figure label="Commonest feeling" value={top ? (tied ? 'A tie' : labelOf(top)) : '–'}>
        {top
          ? `${describeShare(summary, top)}${isFew(summary) ? '' : ' of'} scored posts`
          : scored
            ? 'all neutral'
            : describeBase(summary)}
      </Figure>
      <Mean summary={summary} dimension="valence" ends={['negative', 'positive']} />
      <Mean summary={summary} dimension="arousal" ends={['calm', 'excited']} />
    </dl>
  );
}
