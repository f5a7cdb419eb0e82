import type { ReactNode, SubmitEvent } from 'react';
import { doubtSession, request } from '../api/http.js';
import type { Session } from '../api/use-session.js';
import { useTask } from '../api/use-task.js';
import { Failure } from '../ui/panels.js';
import { Brand } from './brand.js';

export function SignIn({ session }: { session: Session }): ReactNode {
  const { run, busy, error } = useTask<void>();

  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const token = (new FormData(event.currentTarget).get('token') as string).trim();
    run(() => request('/session', { method: 'POST', json: { token } }).then(doubtSession));
  }

  const wrongRole =
    session.role === 'producer' ? 'That token can only send posts. Use a viewer or analyst token.' : undefined;
  return (
    <main className="sign-in">
      <Brand />
      <form className="card stack" method="post" onSubmit={submit}>
        <div>
          <h1>Sign in</h1>
          <p className="hint">Whoever runs this server can give you a token.</p>
        </div>
        <label className="field">
          Access token
          <input type="password" name="token" autoComplete="current-password" required autoFocus />
        </label>
        <Failure message={error ?? wrongRole} />
        <button className="button primary" disabled={busy}>
          Sign in
        </button>
      </form>
    </main>
  );
}
