import { useState, type ComponentProps, type ReactNode } from 'react';
import { useTask } from '../api/use-task.js';
import { Failure } from './panels.js';

interface DialogButtonProps extends Omit<ComponentProps<'button'>, 'children' | 'title'> {
  label: ReactNode;
  heading: string;
  children: ReactNode;
}

function showModal(dialog: HTMLDialogElement | null): void {
  dialog?.showModal();
}

/** A button and the dialog that it opens. What is inside is made afresh each time. */
export function DialogButton({ label, heading, children, ...button }: DialogButtonProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button className="button" aria-haspopup="dialog" {...button} onClick={() => setOpen(true)}>
        {label}
      </button>
      {open && (
        <dialog ref={showModal} aria-label={heading} closedby="any" onClose={() => setOpen(false)}>
          <h2>{heading}</h2>
          {children}
        </dialog>
      )}
    </>
  );
}

interface FormProps {
  action: string;
  /** Marks an action that removes something. */
  dangerous?: boolean;
  /** Whatever it throws is shown in the form. */
  onSubmit: (fields: Record<string, string>) => Promise<unknown> | void;
  children: ReactNode;
}

/** Closes the dialog that it is in once `onSubmit` has succeeded. */
export function DialogForm({ action, dangerous, onSubmit, children }: FormProps): ReactNode {
  const { run, busy, error } = useTask<void>();

  async function submit(form: HTMLFormElement): Promise<void> {
    await onSubmit(Object.fromEntries(new FormData(form)) as Record<string, string>);
    form.closest('dialog')?.close();
  }

  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        const form = event.currentTarget;
        run(() => submit(form));
      }}
    >
      {children}
      <Failure message={error} />
      <div className="row end">
        <button
          className="button"
          type="button"
          onClick={({ currentTarget }) => currentTarget.closest('dialog')?.close()}
        >
          Cancel
        </button>
        <button className={dangerous ? 'button danger' : 'button primary'} disabled={busy}>
          {action}
        </button>
      </div>
    </form>
  );
}
