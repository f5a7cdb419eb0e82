import type { ImportSummary, UndoResult } from '#contracts/intake';
import type { ReactNode } from 'react';
import { capitalised, formatMoment } from '../ui/format.js';
import { Card, Facts } from '../ui/panels.js';
import { countsOf } from './import-result.js';
import { UndoButton } from './undo-button.js';

const TONES: Record<ImportSummary['state'], string> = { finished: 'good', unfinished: 'warning', undone: 'idle' };

interface Props {
  imports: ImportSummary[];
  /** Absent for those who may not undo. */
  onUndone?: (result: UndoResult) => void;
}

export function ImportHistory({ imports, onUndone }: Props): ReactNode {
  return (
    <Card title="Imports" hint="From this page and from the command line, newest first">
      <ul className="imports">
        {imports.map((summary) => (
          <li key={summary.id} data-state={summary.state}>
            <div>
              <strong>{summary.name}</strong>
              <p className="row hint">
                {formatMoment(summary.startedAt)}
                <span className={`badge ${TONES[summary.state]}`}>{capitalised(summary.state)}</span>
              </p>
            </div>
            <Facts facts={countsOf(summary)} />
            <div>{onUndone && summary.state !== 'undone' && <UndoButton summary={summary} onUndone={onUndone} />}</div>
          </li>
        ))}
      </ul>
    </Card>
  );
}
