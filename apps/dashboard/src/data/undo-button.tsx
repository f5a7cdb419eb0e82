import type { ImportSummary, UndoResult } from '#contracts/intake';
import type { ReactNode } from 'react';
import { request } from '../api/http.js';
import { DialogButton, DialogForm } from '../ui/dialog.js';
import { countOf } from '../ui/format.js';

export function UndoButton({
  summary,
  onUndone,
}: {
  summary: ImportSummary;
  onUndone: (result: UndoResult) => void;
}): ReactNode {
  const undo = (): Promise<void> =>
    request<UndoResult>(`/imports/${encodeURIComponent(summary.id)}`, { method: 'DELETE' }).then(onUndone);
  return (
    <DialogButton label="Undo" aria-label={`Undo ${summary.name}`} heading="Undo this import?">
      <DialogForm action="Remove the posts" dangerous onSubmit={undo}>
        <p>
          This removes the {summary.state === 'finished' ? countOf(summary.new, 'post') : 'posts'} that{' '}
          <strong>{summary.name}</strong> added. Posts that were there before stay.
        </p>
      </DialogForm>
    </DialogButton>
  );
}
