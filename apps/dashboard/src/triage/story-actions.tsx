import type { StoryDetail } from '#contracts/triage';
import type { ComponentProps, ReactNode } from 'react';
import { changed } from '../api/changes.js';
import { request, type Query } from '../api/http.js';
import { DialogButton, DialogForm } from '../ui/dialog.js';
import { keysOf } from '../view/view.js';
import { VERDICT_LABELS } from './wording.js';

const NAME_KEY = 'moodwire-analyst';

function ShortcutButton({
  shortcut,
  label,
  ...button
}: ComponentProps<typeof DialogButton> & { shortcut: string }): ReactNode {
  const shown = (
    <>
      {label} <kbd>{shortcut}</kbd>
    </>
  );
  return <DialogButton {...button} aria-keyshortcuts={shortcut} label={shown} />;
}

function NameField(): ReactNode {
  return (
    <label className="field">
      Your name
      <input name="by" required maxLength={100} defaultValue={localStorage.getItem(NAME_KEY) ?? ''} />
    </label>
  );
}

function VerdictFields({ decision }: Pick<StoryDetail, 'decision'>): ReactNode {
  return (
    <>
      <fieldset>
        <legend>What did you find? New copies inherit it.</legend>
        {keysOf(VERDICT_LABELS).map((verdict) => (
          <label key={verdict}>
            <input
              type="radio"
              name="verdict"
              value={verdict}
              required
              defaultChecked={verdict === decision?.verdict}
            />{' '}
            {VERDICT_LABELS[verdict]}
          </label>
        ))}
      </fieldset>
      <label className="field">
        Note
        <textarea name="note" rows={3} maxLength={2000} defaultValue={decision?.note} />
      </label>
      <label className="field">
        Link to the evidence
        <input name="link" type="url" maxLength={2000} defaultValue={decision?.link} />
      </label>
    </>
  );
}

export function StoryActions({ story, scope }: { story: StoryDetail; scope: Query }): ReactNode {
  async function save(action: string, by: string | undefined, json: object, message: string): Promise<void> {
    await request(`/triage/${story.id}/${action}`, { method: 'POST', query: scope, json: { by, ...json } });
    localStorage.setItem(NAME_KEY, by!);
    changed({ message });
  }
  const undoing = story.decision
    ? { label: 'Reopen', action: 'verdict', json: { verdict: null }, message: 'Reopened the story.' }
    : story.assignee && {
        label: 'Release',
        action: 'assignment',
        json: { assignee: null },
        message: 'Released the story.',
      };

  return (
    <>
      {undoing && (
        <ShortcutButton heading={`${undoing.label} this story`} shortcut="r" label={undoing.label}>
          <DialogForm
            action={undoing.label}
            onSubmit={({ by }) => save(undoing.action, by, undoing.json, undoing.message)}
          >
            <NameField />
          </DialogForm>
        </ShortcutButton>
      )}
      <ShortcutButton heading="Assign this story" shortcut="a" label="Assign">
        <DialogForm
          action="Assign"
          onSubmit={({ by, to }) => save('assignment', by, { assignee: to?.trim() || by }, 'Assigned the story.')}
        >
          <NameField />
          <label className="field">
            Assign to
            <input name="to" maxLength={100} placeholder="Yourself" />
          </label>
        </DialogForm>
      </ShortcutButton>
      <ShortcutButton className="button primary" heading="Record a verdict" shortcut="v" label="Verdict">
        <DialogForm
          action="Record"
          onSubmit={({ by, verdict, note, link }) =>
            save('verdict', by, { verdict, note: note || undefined, link: link || undefined }, 'Recorded the verdict.')
          }
        >
          <VerdictFields decision={story.decision} />
          <NameField />
        </DialogForm>
      </ShortcutButton>
    </>
  );
}
