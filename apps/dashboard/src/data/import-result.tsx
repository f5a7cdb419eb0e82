import type { ImportSummary, UndoResult } from '#contracts/intake';
import type { ReactNode } from 'react';
import { formatCount } from '../ui/format.js';
import { Card, Facts } from '../ui/panels.js';
import { ViewLink } from '../view/navigation.js';
import { NO_FILTER, showing } from '../view/view.js';
import { Rejections } from './preview.js';
import { UndoButton } from './undo-button.js';

interface Props {
  summary: ImportSummary;
  onUndone: (result: UndoResult) => void;
  onClose: () => void;
}

export function countsOf(summary: ImportSummary): Record<string, string> {
  return {
    Read: formatCount(summary.read),
    New: formatCount(summary.new),
    'Already there': formatCount(summary.alreadyThere),
    Rejected: formatCount(summary.rejected),
  };
}

export function ImportResult({ summary, onUndone, onClose }: Props): ReactNode {
  const { name, timezone, encoding, rejected, rejections, skipped, deleted } = summary;
  const rarer = Object.entries({ 'Without a post': skipped, Deletions: deleted }).filter(([, count]) => count > 0);
  return (
    <Card
      title={`Imported ${name}`}
      hint={[
        summary.alreadyThere > 0 && '“Already there” also counts rows that the file repeats.',
        timezone && `Times without a zone were read as ${timezone}.`,
        encoding && `The text is not Unicode, and was read as ${encoding}.`,
      ]
        .filter(Boolean)
        .join(' ')}
    >
      <div className="stack import-result" role="status">
        <Facts
          facts={{
            ...countsOf(summary),
            ...Object.fromEntries(rarer.map(([label, count]) => [label, formatCount(count)])),
          }}
        />
        <Rejections
          title={rejected > rejections.length ? `The first ${rejections.length} rejected rows` : 'Rejected rows'}
          rejections={rejections}
        />
        <div className="row">
          <ViewLink
            className="button primary"
            to={{ ...NO_FILTER, ...showing('all'), page: 'overview', category: undefined }}
          >
            See the posts
          </ViewLink>
          <button className="button" onClick={onClose}>
            Upload another
          </button>
          <UndoButton summary={summary} onUndone={onUndone} />
        </div>
      </div>
    </Card>
  );
}
