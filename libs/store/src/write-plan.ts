import { postKey } from '#contracts/identity';
import type { PostArrived, PostDeleted } from '#contracts/messages';
import type { ScoredPost } from '#contracts/post';
import { DELETED_VERSION, type Placement, type PostRow, rowOf, type TombstoneRow, versionOf } from './post-rows.js';

export type PostChange = PostArrived<ScoredPost> | PostDeleted;

export interface WritePlan {
  rows: (PostRow | TombstoneRow)[];
  /** Keys that get their first time. */
  times: { key: string; time: string }[];
  sightings: { key: string; import_id: string }[];
}

export function keyOf(change: PostChange): string {
  return postKey(change.type === 'post' ? change.post : change);
}

/**
 * Decides what a batch adds to what is stored. A post keeps its first time, only a later version replaces it, and a
 * delete is final, even one that comes first. The same batch gives the same plan in every writer.
 */
export function planWrite(changes: PostChange[], stored: ReadonlyMap<string, Placement>): WritePlan {
  const rows = new Map<string, PostRow | TombstoneRow>();
  const times: WritePlan['times'] = [];
  const sightings: WritePlan['sightings'] = [];

  for (const change of changes) {
    const key = keyOf(change);
    const known = rows.get(key) ?? stored.get(key);
    const isPost = change.type === 'post';
    const importId = (isPost && change.importId) || '';
    const version = isPost ? versionOf(change.post) : DELETED_VERSION;
    if (isPost && change.rescore) {
      // Since it was read, the post may have been edited, deleted or taken back with its import.
      if (known?.version === version) rows.set(key, { ...rowOf(change.post, known), rescored: true });
      continue;
    }
    if (isPost && known?.import_id && known.import_id !== importId) sightings.push({ key, import_id: importId });
    if (known && known.version >= version) continue;

    const time = known?.time ?? (isPost ? change.post.createdAt : change.receivedAt);
    const placement = { key, time, version, import_id: known?.import_id ?? importId };
    if (!known) times.push({ key, time });
    rows.set(
      key,
      isPost ? rowOf(change.post, placement) : { ...placement, deleted: true, received_at: change.receivedAt },
    );
  }
  return { rows: [...rows.values()], times, sightings };
}
