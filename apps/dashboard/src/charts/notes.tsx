import type { Note } from '#contracts/monitors';
import type { ReactNode } from 'react';
import { attempt } from '../api/changes.js';
import { addNote, deleteNote, holdingIn, useSaved } from '../api/saved.js';
import { DialogButton, DialogForm } from '../ui/dialog.js';
import { formatMoment } from '../ui/format.js';
import { Icon } from '../ui/icon.js';
import { TimeField } from '../ui/time-field.js';
import type { Span } from '../view/range.js';
import type { ChartMark } from './overlays.js';

type NumberedNote = Note & ChartMark;

export function useNotes({ from, to }: Span, monitor: string | undefined): NumberedNote[] {
  return holdingIn(useSaved().notes, monitor)
    .filter(({ time }) => from <= time && time < to)
    .sort((a, b) => a.time.localeCompare(b.time))
    .map((note, index) => ({ ...note, label: String(index + 1) }));
}

export function NoteList({ notes }: { notes: NumberedNote[] }): ReactNode {
  const { canWrite } = useSaved();
  return (
    notes.length > 0 && (
      <ul className="notes" aria-label="Notes">
        {notes.map(({ label, ...note }) => (
          <li key={note.id}>
            <span className="note-label">{label}</span>
            <p>
              <span className="hint">{formatMoment(note.time)}</span> {note.text}
            </p>
            {canWrite && (
              <button
                className="no-print"
                aria-label={`Delete note ${label}`}
                onClick={() => attempt(deleteNote(note))}
              >
                <Icon name="close" />
              </button>
            )}
          </li>
        ))}
      </ul>
    )
  );
}

export function AddNote({ time, monitor }: { time: string; monitor: string | undefined }): ReactNode {
  return (
    useSaved().canWrite && (
      <DialogButton label="Add note" heading="Add a note to the chart">
        <DialogForm
          action="Add"
          onSubmit={(fields) => addNote({ text: fields.text!, time: new Date(fields.time!).toISOString(), monitor })}
        >
          <label className="field">
            What happened
            <input name="text" maxLength={2000} required />
          </label>
          <TimeField label="When" name="time" initial={time} />
          <p className="hint">It shows on {monitor ? 'this monitor’s charts' : 'every chart'}.</p>
        </DialogForm>
      </DialogButton>
    )
  );
}
