import { identityOf } from '#contracts/identity';
import type { ScoredPost } from '#contracts/post';
import type { ShownPost } from '#contracts/queries';
import { facetsOf } from './search/facets.js';
import { termsOf } from './search/terms.js';

/** A delete outranks every edit. */
export const DELETED_VERSION = Number.MAX_SAFE_INTEGER;

/** Where a post is stored, and which version of it. */
export interface Placement {
  key: string;
  time: string;
  version: number;
  import_id: string;
}

type Shared = 'source' | 'kind' | 'text' | 'status' | 'emotions' | 'intensity' | 'vad' | 'truncated' | 'model';
type Optional = 'author' | 'lang' | 'url' | 'title' | 'links' | 'hashtags' | 'fields';

export interface PostRow extends Placement, Pick<ScoredPost, Shared | Optional> {
  received_at: string;
  parent_id?: string;
  root_id?: string;
  followers?: number | null;
  terms?: string;
  facets?: string;
  model_emotion: ScoredPost['emotion'];
  /** With any correction; only in `current_posts`. */
  emotion?: ScoredPost['emotion'];
  news?: string;
  story_link?: number;
  story_words?: number[];
  story_body?: number[];
  rescored?: boolean;
}

export interface TombstoneRow extends Placement {
  deleted: true;
  received_at: string;
}

export function versionOf(post: ScoredPost): number {
  return post.editedAt ? Math.max(Date.parse(post.editedAt), 0) : 0;
}

export function rowOf(post: ScoredPost, { key, time, version, import_id }: Placement): PostRow {
  return {
    time,
    key,
    version,
    import_id,
    received_at: post.receivedAt,
    source: post.source,
    kind: post.kind,
    author: post.author,
    lang: post.lang,
    url: post.url,
    title: post.title,
    text: post.text,
    parent_id: post.parentId,
    root_id: post.rootId,
    links: post.links,
    hashtags: post.hashtags,
    followers: post.followers,
    fields: post.fields,
    terms: termsOf(post),
    facets: facetsOf(post),
    status: post.status,
    model_emotion: post.emotion,
    emotions: post.emotions,
    intensity: post.intensity,
    vad: post.vad,
    news: post.news ? JSON.stringify(post.news) : undefined,
    story_link: post.storyKeys?.link,
    story_words: post.storyKeys?.words,
    story_body: post.storyKeys?.body,
    truncated: post.truncated,
    model: post.model,
  };
}

export function postOf(row: PostRow): ShownPost {
  const { model_emotion, emotion = model_emotion } = row;
  const scored = row.status === 'scored';
  // Named one by one: after a spread, V8 adds each further property slowly.
  const { source, id, fingerprint } = identityOf(row.key);
  return {
    source,
    id,
    fingerprint,
    kind: row.kind,
    author: row.author || undefined,
    createdAt: row.time,
    receivedAt: row.received_at,
    editedAt: row.version > 0 ? new Date(row.version).toISOString() : undefined,
    lang: row.lang || undefined,
    url: row.url || undefined,
    title: row.title || undefined,
    text: row.text,
    parentId: row.parent_id || undefined,
    rootId: row.root_id || undefined,
    links: row.links?.length ? row.links : undefined,
    hashtags: row.hashtags?.length ? row.hashtags : undefined,
    followers: row.followers ?? undefined,
    fields: row.fields && Object.keys(row.fields).length > 0 ? row.fields : undefined,
    status: row.status,
    emotion: scored ? emotion : null,
    correctedFrom: emotion === model_emotion ? undefined : model_emotion!,
    emotions: scored ? row.emotions : null,
    intensity: scored ? row.intensity : null,
    vad: scored ? row.vad : null,
    news: row.news ? (JSON.parse(row.news) as ScoredPost['news']) : null,
    truncated: row.truncated,
    model: row.model,
  };
}
