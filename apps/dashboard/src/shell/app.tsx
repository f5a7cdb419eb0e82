import type { ReactNode } from 'react';
import { mayRead, useSession } from '../api/use-session.js';
import { Loading } from '../ui/panels.js';
import './shell.css';
import { SignIn } from './sign-in.js';
import { Workspace } from './workspace.js';

export function App(): ReactNode {
  const { session, unreachable } = useSession();
  if (!session) return <Loading label={unreachable ? 'The server does not answer. Trying again.' : 'Loading'} />;
  return mayRead(session) ? <Workspace session={session} /> : <SignIn session={session} />;
}
