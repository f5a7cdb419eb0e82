import type { ImportSummary, UndoResult } from '#contracts/intake';
import { useRef, type ReactNode } from 'react';
import { request } from '../api/http.js';
import { useTask } from '../api/use-task.js';
import { countOf } from '../ui/format.js';
import { Failure } from '../ui/panels.js';

export function UndoButton({
  summary,
  onUndone,
}: {
  summary: ImportSummary;
  onUndone: (result: UndoResult) => void;
}): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const { run, busy, error } = useTask<void>();

  async function undo(): Promise<void> {
    const result = await request<UndoResult>(`/imports/${encodeURIComponent(summary.id)}`, { method: 'DELETE' });
    dialog.current?.close();
    onUndone(result);
  }

  return (
    <>
      <button
        className="button"
        aria-haspopup="dialog"
        aria-label={`Undo ${summary.name}`}
        onClick={() => dialog.current?.showModal()}
      >
        Undo
      </button>
      <dialog ref={dialog} aria-label="Undo this import?">
        <div className="stack">
          <h2>Undo this import?</h2>
          <p>
            This removes the {summary.state === 'finished' ? countOf(summary.new, 'post') : 'posts'} that{' '}
            <strong>{summary.name}</strong> added. Posts that were there before stay.
          </p>
          <Failure message={error} />
          <form className="row" method="dialog">
            <button className="button">Keep them</button>
            <button className="button danger" type="button" disabled={busy} onClick={() => run(undo)}>
              {busy ? 'Removing…' : 'Remove the posts'}
            </button>
          </form>
        </div>
      </dialog>
    </>
  );
}
