import type { PostKind } from '#contracts/post';
import type { PostDraft } from '../posts/finish-post.js';
import { countIn, isObject, type JsonObject, objectIn, objectsIn, stringIn, withoutEscapes } from '../json-text.js';
import type { Entry } from '../rows/row.js';

const SOURCE = 'x';
const SNOWFLAKE_EPOCH_MS = 1_288_834_974_657;
/** X's codes for "undetermined" and for posts of only links, hashtags or media. */
const NO_LANGUAGE = /^(und|zxx|art|q[a-t][a-z])$/;
const V2_KEYS = [
  'edit_history_tweet_ids',
  'edit_history_post_ids',
  'referenced_tweets',
  'referenced_posts',
  'public_metrics',
  'note_tweet',
  'note_post',
  '__twarc',
];
const KIND_OF_REFERENCE: [string, PostKind][] = [
  ['retweeted', 'repost'],
  ['reposted', 'repost'],
  ['replied_to', 'reply'],
  ['quoted', 'quote'],
];

const firstIn = (list: unknown): string | undefined => (Array.isArray(list) ? stringIn(list[0]) : undefined);
const stringsAt = (list: unknown, key: string): string[] =>
  objectsIn(list).flatMap((item) => stringIn(item[key]) ?? []);

interface Version {
  /** The id of the post's first version, where the record names it. */
  firstId?: string;
  text?: string;
  entities: JsonObject;
}

/** What both versions of the API share. An edit has a new id, so a post goes by the id of its first version. */
function draftOf(tweet: JsonObject, { firstId, text, entities }: Version): PostDraft {
  const ownId = stringIn(tweet.id_str ?? tweet.id) ?? '';
  const id = firstId ?? ownId;
  const lang = stringIn(tweet.lang);
  const edited = id !== ownId && /^\d{1,19}$/.test(ownId);
  return {
    source: SOURCE,
    id,
    text: withoutEscapes(text ?? ''),
    createdAt: stringIn(tweet.created_at),
    editedAt: edited ? Number(BigInt(ownId) >> 22n) + SNOWFLAKE_EPOCH_MS : undefined,
    lang: lang && !NO_LANGUAGE.test(lang) ? lang : undefined,
    url: `https://x.com/i/status/${encodeURIComponent(id.toWellFormed())}`,
    links: stringsAt(entities.urls, 'expanded_url'),
    hashtags: [...stringsAt(entities.hashtags, 'tag'), ...stringsAt(entities.hashtags, 'text')],
  };
}

function fromV1(tweet: JsonObject, account?: string): PostDraft {
  const original = isObject(tweet.retweeted_status) ? tweet.retweeted_status : tweet;
  const extended = objectIn(original.extended_tweet);
  const archivedEdit = objectIn(objectIn(tweet.edit_info).edit);
  const draft = draftOf(tweet, {
    firstId: stringIn(objectIn(tweet.edit_history).initial_tweet_id ?? archivedEdit.initialTweetId),
    text: stringIn(extended.full_text ?? original.full_text ?? original.text),
    entities: objectIn(extended.entities ?? original.entities),
  });
  const user = objectIn(tweet.user);
  const repliedTo = stringIn(tweet.in_reply_to_status_id_str);
  const quoted = stringIn(tweet.quoted_status_id_str);
  draft.author = stringIn(user.screen_name) ?? account;
  draft.followers = countIn(user.followers_count);
  draft.parentId = original === tweet ? (repliedTo ?? quoted) : stringIn(original.id_str);
  // The account archive marks a repost only by its text.
  const reposted = original !== tweet || draft.text.startsWith('RT @');
  draft.kind = reposted ? 'repost' : repliedTo ? 'reply' : quoted ? 'quote' : 'post';
  return draft;
}

type Included = Map<unknown, JsonObject>;

const byId = (list: unknown): Included => new Map(objectsIn(list).map((item) => [item.id, item]));

function fromV2(tweet: JsonObject, tweets?: Included, users?: Included): PostDraft {
  const references = objectsIn(tweet.referenced_tweets ?? tweet.referenced_posts);
  const [type, kind = 'post'] = KIND_OF_REFERENCE.find(([each]) => references.some((it) => it.type === each)) ?? [];
  const parent = type && references.find((reference) => reference.type === type);
  // A repost's own text is cut. The original is among the includes, or in the reference itself once flattened.
  const original = kind === 'repost' && parent ? (tweets?.get(parent.id) ?? (parent.text ? parent : tweet)) : tweet;
  const note = objectIn(original.note_tweet ?? original.note_post);
  const draft = draftOf(tweet, {
    firstId: firstIn(tweet.edit_history_tweet_ids ?? tweet.edit_history_post_ids),
    text: stringIn(note.text ?? original.text),
    entities: objectIn(note.entities ?? original.entities),
  });
  const user = users?.get(tweet.author_id) ?? objectIn(tweet.author);
  const rootId = stringIn(tweet.conversation_id);
  draft.author = stringIn(user.username ?? tweet.author_id);
  draft.followers = countIn(objectIn(user.public_metrics).followers_count);
  draft.kind = kind;
  draft.parentId = parent ? stringIn(parent.id) : undefined;
  draft.rootId = rootId === draft.id ? undefined : rootId;
  return draft;
}

const isV1 = (record: JsonObject): boolean =>
  typeof record.id_str === 'string' && typeof (record.full_text ?? record.text) === 'string';
const hasIdAndText = (record: JsonObject): boolean => record.id != null && typeof record.text === 'string';
// Other APIs have `id`, `text` and `author_id` too, and their small ids must not be taken for X's.
const isV2 = (record: JsonObject): boolean =>
  hasIdAndText(record) &&
  (V2_KEYS.some((key) => key in record) || ('author_id' in record && /^\d{17,19}$/.test(stringIn(record.id) ?? '')));

const dataOf = (page: JsonObject): JsonObject[] => (isObject(page.data) ? [page.data] : objectsIn(page.data));

/** The posts of a v2 response: a page of results, or one item of the stream. */
export function pageEntries(page: JsonObject): Entry[] {
  const includes = objectIn(page.includes);
  const tweets = byId(includes.tweets ?? includes.posts);
  const users = byId(includes.users);
  return dataOf(page).map((values) =>
    hasIdAndText(values) ? { values, content: fromV2(values, tweets, users) } : { values },
  );
}

function isPage(record: JsonObject): boolean {
  const marked = 'includes' in record || 'matching_rules' in record || '__twarc' in record;
  return marked || 'result_count' in objectIn(record.meta) || dataOf(record).some(isV2);
}

/** The posts in a record of any of X's forms, or undefined if it is none of them. */
export function xEntries(record: JsonObject, account?: string): Entry[] | undefined {
  const tweet = isObject(record.tweet) ? record.tweet : record;
  if (isV1(tweet)) return [{ values: tweet, content: fromV1(tweet, account) }];
  if (isV2(record)) return [{ values: record, content: fromV2(record) }];
  if ('text' in record) return undefined;
  if (isPage(record)) return pageEntries(record);
  const deleted = stringIn(objectIn(objectIn(record.delete).status).id_str);
  if (deleted) return [{ values: record, content: { deletes: { source: SOURCE, id: deleted } } }];
  return 'track' in objectIn(record.limit) ? [{ values: record, content: null }] : undefined;
}
