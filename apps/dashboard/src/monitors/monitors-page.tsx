import type { Monitor } from '#contracts/monitors';
import type { ReactNode } from 'react';
import { deleteMonitor, queryOf, useSaved } from '../api/saved.js';
import type { PageProps } from '../shell/pages.js';
import { DialogButton, DialogForm } from '../ui/dialog.js';
import { Empty, Loading, PageHeading } from '../ui/panels.js';
import { navigate, ViewLink } from '../view/navigation.js';
import type { View } from '../view/view.js';
import { Editor, opening } from './editor.js';
import './monitors.css';

function MonitorRow({ monitor, view }: { monitor: Monitor; view: View }): ReactNode {
  const { id, name, query, fromConfig } = monitor;

  async function remove(): Promise<void> {
    if (view.monitor === id) navigate({ monitor: undefined });
    await deleteMonitor(monitor);
  }

  return (
    <li>
      <div>
        <ViewLink to={opening(id)}>
          <strong>{name}</strong>
        </ViewLink>{' '}
        {fromConfig && <span className="hint">from the config file</span>}
        <p>
          <code>{query}</code>
        </p>
      </div>
      {useSaved().canWrite && (
        <>
          <ViewLink className="button" aria-label={`Edit ${name}`} to={{ edit: id }}>
            Edit
          </ViewLink>
          <DialogButton label="Delete" aria-label={`Delete ${name}`} heading="Delete this monitor?">
            <DialogForm action="Delete it" dangerous onSubmit={remove}>
              <p>
                <strong>{name}</strong> goes for everyone. Its posts stay.
              </p>
            </DialogForm>
          </DialogButton>
        </>
      )}
    </li>
  );
}

export function MonitorsPage({ view }: PageProps): ReactNode {
  const { monitors, loaded, error, canWrite } = useSaved();
  if (!loaded) return !error && <Loading label="Loading the monitors" />;

  const edited = monitors.find(({ id }) => id === view.edit);
  if (canWrite && (edited ?? view.edit === 'new')) {
    const searched = view.q ? queryOf(view, monitors) : '';
    return (
      <div className="narrow-page">
        <Editor key={view.edit} monitor={edited} initialQuery={edited?.query ?? searched} />
      </div>
    );
  }

  return (
    <div className="narrow-page">
      <PageHeading title="Monitors" hint="Saved queries, each with its own figures and reasons">
        {canWrite && (
          <ViewLink className="button primary" to={{ edit: 'new', q: undefined }}>
            New monitor
          </ViewLink>
        )}
      </PageHeading>
      <div className="card">
        {!monitors.length && (
          <Empty title="No monitors yet">
            <p>
              A monitor follows a brand or a topic, such as <code>orbit NEAR/5 (phone OR battery) NOT satellite</code>
            </p>
          </Empty>
        )}
        <ul className="items">
          {monitors.map((monitor) => (
            <MonitorRow key={monitor.id} monitor={monitor} view={view} />
          ))}
        </ul>
      </div>
    </div>
  );
}
