import type { Reasons, Riser } from '#contracts/analysis';
import type { MuteInput } from '#contracts/monitors';
import type { ReactNode } from 'react';
import { attempt } from '../api/changes.js';
import { mute, useSaved } from '../api/saved.js';
import { Meter } from '../ui/categories.js';
import { formatCount, formatShare } from '../ui/format.js';
import { Icon } from '../ui/icon.js';
import { Card } from '../ui/panels.js';
import { ViewLink } from '../view/navigation.js';
import { keysOf, type View } from '../view/view.js';

const KINDS = {
  phrases: { title: 'Phrases', muteAs: 'phrase' },
  hashtags: { title: 'Hashtags', muteAs: 'phrase' },
  links: { title: 'Links', muteAs: undefined },
  accounts: { title: 'Authors', muteAs: 'author' },
} satisfies Record<string, { title: string; muteAs?: MuteInput['kind'] }>;

interface Props {
  reasons: Reasons;
  monitor: string | undefined;
  postsOf: (riser: Riser) => Partial<View>;
}

function RiserTable({ kind, reasons, monitor, postsOf }: Props & { kind: keyof typeof KINDS }): ReactNode {
  const { title, muteAs } = KINDS[kind];
  const { canWrite } = useSaved();
  const strongest = Math.max(...reasons[kind].map(({ strength }) => strength));
  return (
    <Card title={`${title} that rose`}>
      <table className="risers">
        <thead>
          <tr>
            <td />
            <th className="number">Posts</th>
            <th className="number" title="Of the window’s posts">
              Share
            </th>
            <th className="number" title="Of the baseline’s posts">
              Baseline
            </th>
            <th title="How far beyond chance the rise is: Dunning’s log-likelihood ratio">Evidence</th>
            <td />
          </tr>
        </thead>
        <tbody>
          {reasons[kind].map((riser) => (
            <tr key={riser.value}>
              <th scope="row">
                <ViewLink className="clipped" dir="auto" title={riser.value} to={postsOf(riser)}>
                  {kind === 'hashtags' && '#'}
                  {riser.value}
                </ViewLink>
              </th>
              <td className="number">
                <ViewLink className="quiet" tabIndex={-1} to={postsOf(riser)}>
                  {formatCount(riser.posts)}
                </ViewLink>
              </td>
              <td className="number">{formatShare(riser.posts / reasons.posts)}</td>
              <td className="number hint">
                {reasons.baseline.posts ? formatShare(riser.baselinePosts / reasons.baseline.posts) : '–'}
              </td>
              <td title={riser.strength.toFixed(1)}>
                <Meter value={riser.strength / strongest} />
              </td>
              <td>
                {canWrite && muteAs && (
                  <button
                    className="icon-button no-print"
                    title="Mute"
                    aria-label={`Mute ${riser.value}`}
                    onClick={() => attempt(mute({ kind: muteAs, value: riser.value, monitor }))}
                  >
                    <Icon name="mute" />
                  </button>
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}

export function Risers(props: Props): ReactNode {
  const kinds = keysOf(KINDS);
  const flat = kinds.filter((kind) => !props.reasons[kind].length).map((kind) => KINDS[kind].title.toLowerCase());
  return (
    <div className="reasons-column">
      {kinds.map((kind) => props.reasons[kind].length > 0 && <RiserTable key={kind} kind={kind} {...props} />)}
      {flat.length > 0 && (
        <p className="card hint">
          No {new Intl.ListFormat('en', { type: 'disjunction' }).format(flat)} rose by more than chance would give.
        </p>
      )}
    </div>
  );
}
