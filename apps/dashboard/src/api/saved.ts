import type { Correction, CorrectionInput } from '#contracts/corrections';
import type { Monitor, MonitorInput, Mute, MuteInput, Note, NoteInput } from '#contracts/monitors';
import type { Filter } from '#contracts/queries';
import { createContext, use, useMemo } from 'react';
import { countOf } from '../ui/format.js';
import { changed } from './changes.js';
import { request } from './http.js';
import { useResource } from './use-resource.js';

/** What analysts have saved, and whether this one may add to it. */
export interface Saved {
  monitors: Monitor[];
  mutes: Mute[];
  notes: Note[];
  loaded: boolean;
  error?: string;
  canWrite: boolean;
}

export const SavedContext = createContext<Saved | null>(null);
export const useSaved = (): Saved => use(SavedContext)!;

export function useLoadSaved(canWrite: boolean, refresh: unknown): Saved {
  const monitors = useResource<Pick<Saved, 'monitors'>>('/monitors', {}, refresh);
  const mutes = useResource<Pick<Saved, 'mutes'>>('/mutes', {}, refresh);
  const notes = useResource<Pick<Saved, 'notes'>>('/notes', {}, refresh);
  const error = monitors.error ?? mutes.error ?? notes.error;
  return useMemo(() => {
    const loaded = Boolean(monitors.result && mutes.result && notes.result);
    return {
      monitors: [],
      mutes: [],
      notes: [],
      ...monitors.result,
      ...mutes.result,
      ...notes.result,
      loaded,
      error,
      canWrite,
    };
  }, [monitors.result, mutes.result, notes.result, error, canWrite]);
}

/** The mutes or notes that hold in the views of `monitor`. */
export function holdingIn<Item extends { monitor?: string }>(items: Item[], monitor: string | undefined): Item[] {
  return items.filter((item) => !item.monitor || item.monitor === monitor);
}

/** A filter, written out as one query. */
export function queryOf({ monitor, q, field, value = '' }: Filter, monitors: Monitor[]): string {
  const ofField = field && `${/^\w+$/.test(field) ? field : JSON.stringify(field)}:${JSON.stringify(value)}`;
  const parts = [monitors.find(({ id }) => id === monitor)?.query, q, ofField].filter(Boolean);
  return parts.map((part) => (parts.length > 1 ? `(${part})` : part)).join(' AND ');
}

const create = <Made>(path: string, json: object): Promise<Made> => request(path, { method: 'POST', json });
const remove = (path: string, id: string): Promise<void> =>
  request(`${path}/${encodeURIComponent(id)}`, { method: 'DELETE' });

export async function saveMonitor(json: MonitorInput, id?: string): Promise<Monitor> {
  const monitor = await (id
    ? request<Monitor>(`/monitors/${encodeURIComponent(id)}`, { method: 'PUT', json })
    : create<Monitor>('/monitors', json));
  changed({ message: `Saved “${monitor.name}”.` });
  return monitor;
}

export async function deleteMonitor({ id, name }: Monitor): Promise<void> {
  await remove('/monitors', id);
  changed({ message: `Deleted “${name}”.` });
}

export async function mute(input: MuteInput): Promise<void> {
  const { id } = await create<Mute>('/mutes', input);
  changed({
    message: `Muted “${input.value}” ${input.monitor ? 'in this monitor' : 'in every view'}.`,
    undo: () => remove('/mutes', id),
  });
}

export async function unmute({ id, changedAt, ...input }: Mute): Promise<void> {
  await remove('/mutes', id);
  changed({ message: `Unmuted “${input.value}”.`, undo: () => create('/mutes', input) });
}

export async function addNote(input: NoteInput): Promise<void> {
  await create('/notes', input);
  changed({ message: 'Added the note.' });
}

export async function deleteNote({ id, changedAt, ...input }: Note): Promise<void> {
  await remove('/notes', id);
  changed({ message: 'Deleted the note.', undo: () => create('/notes', input) });
}

export async function relabel(input: CorrectionInput): Promise<void> {
  const { id, posts, emotion } = await create<Correction>('/corrections', input);
  changed({ message: `Relabelled ${countOf(posts, 'post')} as ${emotion}.`, undo: () => remove('/corrections', id) });
}

export async function undoCorrection({ id, posts }: Correction): Promise<void> {
  await remove('/corrections', id);
  changed({ message: `Undid the correction of ${countOf(posts, 'post')}.` });
}
