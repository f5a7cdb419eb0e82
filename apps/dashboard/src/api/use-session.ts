import { useEffect, useState } from 'react';
import { request, sessionEvents } from './http.js';

export interface Session {
  required: boolean;
  role: 'viewer' | 'analyst' | 'producer' | null;
}

const RETRY_MS = 2000;

export const mayRead = (session: Session): boolean => mayWrite(session) || session.role === 'viewer';
export const mayWrite = ({ required, role }: Session): boolean => !required || role === 'analyst';

/** Who the server takes us for: undefined until it has answered once. */
export function useSession(): { session?: Session; unreachable: boolean } {
  const [session, setSession] = useState<Session>();
  const [failures, setFailures] = useState(0);

  useEffect(() => {
    const ask = (): void => void request<Session>('/session').then(setSession, () => setFailures((n) => n + 1));
    const timer = session ? undefined : setTimeout(ask, failures ? RETRY_MS : 0);
    sessionEvents.addEventListener('doubt', ask);
    return () => {
      clearTimeout(timer);
      sessionEvents.removeEventListener('doubt', ask);
    };
  }, [session, failures]);

  return { session, unreachable: !session && failures > 0 };
}
