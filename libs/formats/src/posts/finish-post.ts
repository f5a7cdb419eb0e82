/// <reference lib="es2024.string" />
import { hash } from 'node:crypto';
import { KEY_SEPARATOR } from '#contracts/identity';
import type { PostEvent } from '#contracts/messages';
import type { Post } from '#contracts/post';
import { RecordError } from '../errors.js';
import { inDigits, MAX_LISTED, MAX_NAME_CHARS, MAX_POST_CHARS } from '../limits.js';
import type { Mapping } from '../layout/mapper.js';
import type { Occurrences } from './occurrences.js';
import { isStorable, type TimeReader, utcTimes } from './times.js';

/** The source of a file's rows that name none. Their ids mean something only within their file. */
export const FILE_SOURCE = 'file';

/** A live post dated before this comes from a clock that was reset. */
const EARLIEST_LIVE_TIME = Date.UTC(1990, 0, 1);

export interface DecodeContext {
  /** The source of records that name none. */
  source: string;
  receivedAt: string;
  /** `live` replaces an impossible time by the time of arrival; `own` keeps every time. */
  clock: 'live' | 'own';
  mapping?: Mapping;
  /** Given for the rows of one file. */
  file?: { times: TimeReader; occurrences: Occurrences };
}

/** A post as its record gives it. Times may have any usual spelling. */
export interface PostDraft extends Partial<Omit<Post, 'createdAt' | 'editedAt' | 'receivedAt'>> {
  text: string;
  createdAt?: string | number;
  editedAt?: string | number;
}

export interface Deletion {
  deletes: { source?: string; id: string; fingerprint?: string };
}

export type Content = PostDraft | Deletion;

const LINK = /https?:\/\/[^\s<>"“”]*[^\s<>"“”.,;:!?)'’…]/g;
const HASHTAG = /(?<=(?:^|[^\p{L}\p{N}_&/])#)(?=[\p{N}_]*\p{L})[\p{L}\p{M}\p{N}_]+/gu;
const MAY_NEED_MENDING = /[\u0300-\uffff]/;

/** One spelling for accents, and no half of a surrogate pair, which neither UTF-8 nor the store can hold. */
const mended = (text: string): string => (MAY_NEED_MENDING.test(text) ? text.toWellFormed().normalize() : text);

const digestOf = (...parts: (string | number | undefined)[]): string => hash('sha256', parts.join(KEY_SEPARATOR));

function checkedName(part: string, name: string): string {
  if (name.length > MAX_NAME_CHARS) {
    throw new RecordError(`the ${part} is longer than ${inDigits(MAX_NAME_CHARS)} characters`);
  }
  if (name.includes(KEY_SEPARATOR)) throw new RecordError(`the ${part} holds the control character U+001F`);
  return name.toWellFormed();
}

/** The record's own list or, where it has none, what the text holds. `sign` spares most texts the search. */
function listed(given: string[] | undefined, text: string, sign: string, pattern: RegExp): string[] | undefined {
  const found = given?.length ? given : text.includes(sign) ? text.match(pattern) : null;
  const items = found?.filter((item) => item && item.length <= MAX_NAME_CHARS).slice(0, MAX_LISTED);
  return items?.length ? items.map(mended) : undefined;
}

function storable(time: number): string {
  if (!isStorable(time)) throw new RecordError('the time is not between 1970 and 2105');
  return new Date(time).toISOString();
}

function countedAt(given: number | undefined, { clock, receivedAt }: DecodeContext): string {
  if (given === undefined) return receivedAt;
  const impossible = clock === 'live' && (given < EARLIEST_LIVE_TIME || given > Date.parse(receivedAt));
  return impossible ? receivedAt : storable(given);
}

function finishPost(draft: PostDraft, context: DecodeContext): Post {
  let size = 0;
  const kept = (text: string): string => {
    if ((size += text.length) <= MAX_POST_CHARS) return mended(text);
    throw new RecordError(`the post is longer than ${inDigits(MAX_POST_CHARS)} characters, its fields included`);
  };
  const times = context.file?.times ?? utcTimes;
  const given = draft.createdAt === undefined ? undefined : times.read(draft.createdAt);
  const post: Post = {
    source: checkedName('source', draft.source || context.source),
    id: checkedName('id', draft.id ?? ''),
    kind: draft.kind ?? (draft.title ? 'news' : 'post'),
    createdAt: countedAt(given, context),
    receivedAt: context.receivedAt,
    text: kept(draft.text),
  };
  if (draft.fingerprint) post.fingerprint = checkedName('fingerprint', draft.fingerprint);
  if (draft.author) post.author = mended(checkedName('author', draft.author));
  if (draft.editedAt !== undefined) post.editedAt = storable(times.read(draft.editedAt));
  if (draft.title) post.title = kept(draft.title);
  if (draft.lang) post.lang = kept(draft.lang);
  if (draft.url) post.url = kept(draft.url);
  if (draft.parentId) post.parentId = kept(draft.parentId);
  if (draft.rootId) post.rootId = kept(draft.rootId);
  const links = listed(draft.links, post.text, '://', LINK);
  if (links) post.links = links;
  const hashtags = listed(draft.hashtags, post.text, '#', HASHTAG);
  if (hashtags) post.hashtags = hashtags.map((tag) => mended(tag.toLowerCase().replace(/^#+(?=[^#])/, '')));
  if (draft.followers !== undefined) post.followers = draft.followers;
  for (const name in draft.fields) (post.fields ??= {})[kept(name)] = kept(draft.fields[name]!);
  identify(post, given, context);
  return post;
}

/** Identity rests on the given time, never on the time of arrival, so that a repeat is the same post. */
function identify(post: Post, given: number | undefined, { file }: DecodeContext): void {
  const ownId = post.id !== '';
  if (!ownId) post.id = digestOf(post.source, post.author, given, post.title, post.text).slice(0, 32);
  if (!file || post.fingerprint) return;
  const content =
    post.source === FILE_SOURCE ? (ownId ? digestOf(given, post.title, post.text) : post.id).slice(0, 12) : '';
  const occurrence = ownId ? 1 : file.occurrences.next(post.id);
  const fingerprint = occurrence === 1 ? content : `${content}-${occurrence}`;
  if (fingerprint) post.fingerprint = fingerprint;
}

/** Applies the rules of identity, clock and size, which are the same for every way in. Throws a RecordError. */
export function finishEvent(content: Content, context: DecodeContext): PostEvent {
  if (!('deletes' in content)) return { type: 'post', post: finishPost(content, context) };
  const { source, id, fingerprint } = content.deletes;
  return {
    type: 'delete',
    source: checkedName('source', source || context.source),
    id: checkedName('id', id),
    ...(fingerprint && { fingerprint: checkedName('fingerprint', fingerprint) }),
    receivedAt: context.receivedAt,
  };
}
