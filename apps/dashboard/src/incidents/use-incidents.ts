import type { Incident } from '#contracts/incidents';
import type { LiveFrame } from '#contracts/live';
import { useEffect } from 'react';
import { request, type Query } from '../api/http.js';
import { sharedValue } from '../api/shared-value.js';
import type { Live } from '../api/use-live.js';
import { useResource } from '../api/use-resource.js';
import type { TaskState } from '../api/use-task.js';

const pushes = sharedValue(0);
const notePush = (): void => pushes.update((before) => before + 1);

/** Once for the whole app. A snapshot counts too, since incidents may have come while the socket was down. */
export function useIncidentPushes({ listeners }: Live): void {
  useEffect(() => {
    const listener = ({ type }: LiveFrame): void => {
      if (type === 'incident' || type === 'snapshot') notePush();
    };
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }, [listeners]);
}

/** The answer to a GET, asked again whenever an incident changes. */
export function useIncidentResource<Body>(path: string, query: Query = {}): TaskState<Body> {
  return useResource<Body>(`/incidents${path}`, query, pushes.use());
}

export const useIncidents = (query?: Query): TaskState<{ incidents: Incident[] }> => useIncidentResource('', query);

export async function answer({ id }: Incident, action: 'acknowledge' | 'resolve'): Promise<void> {
  await request(`/incidents/${encodeURIComponent(id)}/${action}`, { method: 'POST' }).finally(notePush);
}
