import type { Correction } from '#contracts/corrections';
import type { MuteInput } from '#contracts/monitors';
import type { ReactNode } from 'react';
import { attempt } from '../api/changes.js';
import { mute, undoCorrection, unmute, useSaved } from '../api/saved.js';
import { useResource } from '../api/use-resource.js';
import { ExportButton } from '../scope/export.js';
import { CategoryLabel } from '../ui/categories.js';
import { Commands } from '../ui/commands.js';
import { DialogButton, DialogForm } from '../ui/dialog.js';
import { capitalised, countOf, formatMoment } from '../ui/format.js';
import { Card, Empty, Failure, PageHeading } from '../ui/panels.js';

const TEACHING = {
  'To teach them to the model, export them and run':
    'moodwire train moodwire-corrections.csv --text text --label label --from default --out my-model',
  'Once the server runs with that model, give the stored posts its scores': 'moodwire rescore',
};

function AddMute(): ReactNode {
  const { monitors } = useSaved();
  return (
    <DialogButton label="Add mute" heading="Mute a phrase or an author">
      <DialogForm
        action="Mute"
        onSubmit={({ kind, value, monitor }) => mute({ kind, value, monitor: monitor || undefined } as MuteInput)}
      >
        <label className="field">
          Kind
          <select name="kind">
            <option value="phrase">Phrase</option>
            <option value="author">Author</option>
          </select>
        </label>
        <label className="field">
          Phrase or author
          <input name="value" maxLength={300} required />
        </label>
        <label className="field">
          Where
          <select name="monitor">
            <option value="">Every view</option>
            {monitors.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        </label>
      </DialogForm>
    </DialogButton>
  );
}

function Mutes(): ReactNode {
  const { mutes, monitors, loaded, canWrite } = useSaved();
  return (
    <Card title="Mutes" hint="Left out of figures and lists, but not deleted" actions={canWrite && <AddMute />}>
      {loaded && !mutes.length && (
        <Empty title="Nothing is muted">Mute from a post’s details, or from what rose.</Empty>
      )}
      <ul className="items">
        {mutes.map((each) => (
          <li key={each.id}>
            <div>
              <strong>{each.value}</strong>
              <p className="hint">
                {capitalised(each.kind)}, in{' '}
                {each.monitor
                  ? (monitors.find(({ id }) => id === each.monitor)?.name ?? 'a deleted monitor')
                  : 'every view'}{' '}
                · {formatMoment(each.changedAt)}
              </p>
            </div>
            {canWrite && (
              <button className="button" onClick={() => attempt(unmute(each))}>
                Unmute
              </button>
            )}
          </li>
        ))}
      </ul>
    </Card>
  );
}

function Corrections(): ReactNode {
  const { canWrite } = useSaved();
  const { result, error } = useResource<{ corrections: Correction[] }>('/corrections');
  const any = Boolean(result?.corrections.length);
  return (
    <Card
      title="Corrections"
      hint="Figures and exports follow them"
      actions={
        any && (
          <ExportButton exports={[{ view: 'corrections', label: 'Corrected posts, as text and label', query: {} }]} />
        )
      }
    >
      <Failure message={error} />
      {result && !any && (
        <Empty title="No corrections">Relabel a post from its details, or many from the list of posts.</Empty>
      )}
      <ul className="items">
        {result?.corrections.map((each) => (
          <li key={each.id}>
            <div>
              <p className="row">
                <strong>{countOf(each.posts, 'post')}</strong> relabelled as <CategoryLabel category={each.emotion} />
              </p>
              <p className="hint">{formatMoment(each.changedAt)}</p>
            </div>
            {canWrite && (
              <button className="button" onClick={() => attempt(undoCorrection(each))}>
                Undo
              </button>
            )}
          </li>
        ))}
      </ul>
      {any && <Commands commands={TEACHING} />}
    </Card>
  );
}

export function AdjustmentsPage(): ReactNode {
  return (
    <div className="narrow-page">
      <PageHeading title="Adjustments" hint="What analysts have changed about the figures. All of it can be undone." />
      <div className="columns">
        <Corrections />
        <Mutes />
      </div>
    </div>
  );
}
