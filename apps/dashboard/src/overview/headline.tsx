import { BASIC_EMOTIONS, type VadDimension } from '#contracts/emotions';
import type { Summary } from '#contracts/figures';
import type { ReactNode } from 'react';
import { describeGrowth, describeShare, isFew } from '../charts/figures.js';
import type { Previous } from '../scope/use-previous.js';
import { labelOf } from '../ui/categories.js';
import { countOf, formatCount, formatSigned, formatSpan } from '../ui/format.js';
import { ViewLink } from '../view/navigation.js';
import { showing, UNSCORED_STATUSES, type Category } from '../view/view.js';

interface Props {
  summary: Summary;
  previous?: Previous;
}

function Figure({
  label,
  value,
  beside,
  children,
}: {
  label: string;
  value: ReactNode;
  beside?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <div>
      <dt>{label}</dt>
      <dd className="figure">
        <span>{value}</span> {beside && <span className="change">{beside}</span>}
      </dd>
      <dd className="hint">{children}</dd>
    </div>
  );
}

function PostsLink({ category, children }: { category?: Category; children: ReactNode }): ReactNode {
  return (
    <ViewLink className="quiet" to={{ page: 'overview', category, selection: undefined }} title="List these posts">
      {children}
    </ViewLink>
  );
}

function describeBase({ scored }: Summary): string {
  return scored ? `from only ${countOf(scored, 'post')}` : 'no scored posts';
}

function Volume({ summary: { posts, scored, unscored }, previous }: Props): ReactNode {
  const before = previous && (
    <ViewLink
      className="quiet"
      to={{ ...showing({ from: previous.from, to: previous.to }), category: undefined }}
      title={`The previous period: ${countOf(previous.posts, 'post')}, ${formatSpan(previous)}`}
    >
      {describeGrowth(posts, previous.posts)}
    </ViewLink>
  );
  return (
    <Figure label="Posts" value={<PostsLink>{formatCount(posts)}</PostsLink>} beside={before}>
      {posts === scored && 'all scored'}
      {UNSCORED_STATUSES.map(
        (status) =>
          unscored[status] > 0 && (
            <PostsLink key={status} category={status}>
              {formatCount(unscored[status])} {status === 'empty' ? 'empty' : 'not English'}
            </PostsLink>
          ),
      )}
    </Figure>
  );
}

function Commonest({ summary }: Props): ReactNode {
  const most = Math.max(...BASIC_EMOTIONS.map((emotion) => summary.emotions[emotion]));
  const [top, ...tied] = BASIC_EMOTIONS.filter((emotion) => most > 0 && summary.emotions[emotion] === most);
  const label = 'Commonest feeling';
  if (!top)
    return (
      <Figure label={label} value="–">
        {summary.scored ? 'all neutral' : describeBase(summary)}
      </Figure>
    );
  return (
    <Figure label={label} value={<PostsLink category={top}>{labelOf(top)}</PostsLink>}>
      {describeShare(summary, top)}
      {!isFew(summary) && ' of'} scored posts{tied.length > 0 && `, as is ${tied.join(' and ')}`}
    </Figure>
  );
}

function Mean({
  summary,
  previous,
  dimension,
  ends,
}: Props & { dimension: VadDimension; ends: [string, string] }): ReactNode {
  const value = summary.vad?.[dimension];
  const before = previous?.vad && !isFew(previous) && `was ${formatSigned(previous.vad[dimension])}`;
  return (
    <Figure label={`Mean ${dimension}`} value={value === undefined ? '–' : formatSigned(value)} beside={before}>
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

export function Headline(props: Props): ReactNode {
  return (
    <dl className="headline card" aria-label="Headline figures">
      <Volume {...props} />
      <Commonest {...props} />
      <Mean {...props} dimension="valence" ends={['negative', 'positive']} />
      <Mean {...props} dimension="arousal" ends={['calm', 'excited']} />
    </dl>
  );
}
