import { useState, type ReactNode } from 'react';
import { doubtSession, request } from '../api/http.js';
import { SavedContext, useLoadSaved } from '../api/saved.js';
import { useLive, type Live } from '../api/use-live.js';
import { mayWrite, type Session } from '../api/use-session.js';
import { useTask } from '../api/use-task.js';
import { Alarm } from '../incidents/alarm.js';
import { Failure } from '../ui/panels.js';
import { useView, ViewLink } from '../view/navigation.js';
import { keysOf } from '../view/view.js';
import { Brand } from './brand.js';
import { PAGES } from './pages.js';
import { ThemeToggle } from './theme-toggle.js';
import { Toast } from './toast.js';
import { Warnings } from './warnings.js';

const LISTED_PAGES = keysOf(PAGES).filter((page) => !PAGES[page].unlisted);

function Connection({ live: { connection, status } }: { live: Live }): ReactNode {
  if (connection === 'lost') return <span className="badge danger">Offline</span>;
  return status ? <span className="badge good">Connected</span> : <span className="badge idle">Connecting</span>;
}

export function Workspace({ session }: { session: Session }): ReactNode {
  const view = useView();
  const live = useLive(view);
  const [file, setFile] = useState<File>();
  const signOut = useTask<void>();
  const lost = live.connection === 'lost';
  const saved = useLoadSaved(mayWrite(session), `${view.page} ${lost}`);
  const { Content, label } = PAGES[view.page];
  return (
    <SavedContext value={saved}>
      <title>{`${label} · Moodwire`}</title>
      <header className="top-bar no-print">
        <Brand />
        <nav aria-label="Pages">
          {LISTED_PAGES.map((page) => (
            <ViewLink
              key={page}
              to={{ page, edit: undefined, story: undefined, incident: undefined, ...PAGES[page].onEnter }}
              aria-current={page === view.page ? 'page' : undefined}
            >
              {PAGES[page].label}
            </ViewLink>
          ))}
        </nav>
        {live.status?.demo && (
          <p className="demo-mark">
            <strong>Demo</strong> All posts are invented
          </p>
        )}
        <div className="row">
          <Connection live={live} />
          <ThemeToggle />
          {session.required && (
            <button
              className="button"
              title={`Signed in as ${session.role}`}
              onClick={() => signOut.run(() => request('/session', { method: 'DELETE' }).then(doubtSession))}
            >
              Sign out
            </button>
          )}
        </div>
      </header>
      <main className="page">
        <Failure message={signOut.error ?? (lost ? undefined : saved.error)} />
        <Alarm live={live} view={view} />
        <Warnings live={live} />
        <Content view={view} live={live} file={file} onFile={setFile} />
      </main>
      <Toast />
    </SavedContext>
  );
}
