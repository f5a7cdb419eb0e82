import type { PostKind } from '#contracts/post';
import { asText, eachCell, valueAt } from '../columns.js';
import { quoted, RecordError } from '../errors.js';
import type { Content, PostDraft } from '../posts/finish-post.js';
import { countIn, isObject, type JsonObject, stringIn } from '../json-text.js';

/** Moodwire's own post JSON: the key of each part. */
export const OWN_MAPPING = {
  text: 'text',
  title: 'title',
  id: 'id',
  time: 'createdAt',
  author: 'author',
  source: 'source',
  fingerprint: 'fingerprint',
  kind: 'kind',
  editedAt: 'editedAt',
  lang: 'lang',
  url: 'url',
  parentId: 'parentId',
  rootId: 'rootId',
  links: 'links',
  hashtags: 'hashtags',
  followers: 'followers',
} as const;

/**
 * The column, key or dotted path of each part of a post. Exports may also have an `excerpt`, used where the text is
 * blank, a `timeOfDay` beside the date, and a `medium` that tells news from social posts.
 */
export type Mapping = Partial<Record<keyof typeof OWN_MAPPING | 'excerpt' | 'timeOfDay' | 'medium', string>>;

export type Wording = Pick<PostDraft, 'text' | 'title' | 'lang'>;

const KINDS: Record<PostKind, true> = { post: true, reply: true, repost: true, quote: true, news: true };
const LANGUAGE_TAG = /^[a-z]{2,3}([-_][a-z\d]{1,8})*$/i;
/** Such as 5.40E+17, or 540000000000000000.0 after a trip through a column of floats. */
const ROUNDED_NUMBER = /^\d([.,]\d+e\+?|e\+)\d+$|^\d{16,}\.0$/i;

const isBlank = (value: unknown): boolean => value == null || value === '';
const typeOf = (value: unknown): string =>
  Array.isArray(value) ? 'an array' : typeof value === 'object' ? 'an object' : `a ${typeof value}`;

/** MongoDB's exports wrap dates and ids, as in `{"$date": 1798000000000}`. */
function withoutMongoType(value: unknown): unknown {
  const inner = isObject(value) ? (value.$date ?? value.$oid ?? value.$numberLong) : undefined;
  return inner === undefined ? value : withoutMongoType(inner);
}

const languageIn = (value: unknown): string | undefined =>
  typeof value === 'string' && LANGUAGE_TAG.test(value) ? value : undefined;
const kindIn = (value: unknown): PostKind | undefined =>
  typeof value === 'string' && Object.hasOwn(KINDS, value.toLowerCase())
    ? (value.toLowerCase() as PostKind)
    : undefined;
const stringsIn = (value: unknown): string[] | undefined =>
  Array.isArray(value) && value.every((item) => typeof item === 'string') ? value : undefined;

/** The parts that a post can do without: how each is read, and what is expected of it. */
const EXTRAS = [
  ['source', stringIn, 'a string'],
  ['author', stringIn, 'a string'],
  ['fingerprint', stringIn, 'a string'],
  ['url', stringIn, 'a string'],
  ['parentId', stringIn, 'a string'],
  ['rootId', stringIn, 'a string'],
  ['lang', languageIn, 'a language code such as "en"'],
  ['kind', kindIn, `one of ${Object.keys(KINDS).join(', ')}`],
  ['links', stringsIn, 'an array of strings'],
  ['hashtags', stringsIn, 'an array of strings'],
  ['followers', countIn, 'a whole number'],
] as const;

export interface MapperOptions {
  /** The records were not written for Moodwire: an extra part that does not fit becomes a field instead of a fault. */
  foreign?: boolean;
  /** The rows of a table, where a blank cell is a missing value. */
  tabular?: boolean;
  /** A spreadsheet has rounded the whole column of ids. */
  roundedIds?: boolean;
}

/** Reads posts from records of one layout. Whatever the mapping does not name becomes a field. */
export class Mapper {
  private readonly mapped: Set<string | undefined>;

  constructor(
    readonly mapping: Mapping,
    private readonly options: MapperOptions = {},
  ) {
    this.mapped = new Set([...Object.values({ ...mapping, medium: undefined }), 'receivedAt']);
  }

  /** What the scorer reads. */
  wording(values: JsonObject): Wording {
    const { mapping } = this;
    const text = this.stringAt(values, mapping.text) || this.stringAt(values, mapping.excerpt);
    const medium = stringIn(valueAt(values, mapping.medium));
    // Vendors give social posts a title too, made from their text.
    const title = text && medium && !/news|blog/i.test(medium) ? undefined : this.stringAt(values, mapping.title);
    if (!text && !title && valueAt(values, mapping.text) == null) {
      throw new RecordError(`${quoted(mapping.text ?? 'text')} is missing`);
    }
    return { text: text ?? '', title: title || undefined, lang: languageIn(valueAt(values, mapping.lang)) };
  }

  isDeletion(values: JsonObject): boolean {
    return values.type === 'delete' && !this.options.tabular && isBlank(valueAt(values, this.mapping.text));
  }

  content(values: JsonObject): Content {
    if (this.isDeletion(values)) return this.deletion(values);
    const draft: PostDraft = this.wording(values);
    if (this.options.tabular && !draft.text && !draft.title) throw new RecordError('the text is empty');
    const fields: Record<string, string> = {};
    draft.id = this.idOf(values);
    draft.createdAt = this.postingTime(values);
    draft.editedAt = this.scalarAt(values, this.mapping.editedAt);
    draft.fields = fields;
    for (const [part, read, expected] of EXTRAS) {
      const column = this.mapping[part];
      const value = valueAt(values, column);
      if (isBlank(value)) continue;
      const fitting = read(value);
      if (fitting !== undefined) (draft as unknown as JsonObject)[part] = fitting;
      else if (this.options.foreign) fields[column!] = asText(value);
      else throw new RecordError(`${quoted(column)} must be ${expected}`);
    }
    eachCell(values, (column, value) => {
      if (isBlank(value) || this.mapped.has(column)) return;
      if (column === 'fields' && !this.options.foreign) throw new RecordError('"fields" must be an object');
      fields[column.startsWith('fields.') ? column.slice('fields.'.length) : column] = asText(value);
    });
    return draft;
  }

  private postingTime(values: JsonObject): string | number | undefined {
    const { time, timeOfDay } = this.mapping;
    if (this.options.tabular && time && values[time] === undefined) {
      throw new RecordError(`the row ends before its column ${quoted(time)}`);
    }
    const date = this.scalarAt(values, time);
    const clock = this.scalarAt(values, timeOfDay);
    return date !== undefined && clock !== undefined ? `${date} ${clock}` : date;
  }

  private deletion(values: JsonObject): Content {
    const id = this.idOf(values);
    if (!id) throw new RecordError('a delete needs the id of its post');
    const source = stringIn(valueAt(values, this.mapping.source));
    return { deletes: { source, id, fingerprint: stringIn(valueAt(values, this.mapping.fingerprint)) } };
  }

  /** A rounded id is no id: many posts share it. */
  private idOf(values: JsonObject): string | undefined {
    const id = this.scalarAt(values, this.mapping.id);
    if (id === undefined || this.options.roundedIds) return undefined;
    if (typeof id === 'number') return Math.abs(id) > Number.MAX_SAFE_INTEGER ? undefined : String(id);
    if (!this.options.foreign) return id;
    // A column with blanks comes back from a data frame as floats: 41.0.
    return ROUNDED_NUMBER.test(id) ? undefined : /^\d+\.0$/.test(id) ? id.slice(0, -2) : id;
  }

  private stringAt(values: JsonObject, column: string | undefined): string | undefined {
    const value = valueAt(values, column) ?? undefined;
    if (value === undefined || typeof value === 'string') return value;
    throw new RecordError(`${quoted(column)} must be a string, not ${typeOf(value)}`);
  }

  private scalarAt(values: JsonObject, column: string | undefined): string | number | undefined {
    const value = withoutMongoType(valueAt(values, column));
    if (isBlank(value)) return undefined;
    if (typeof value === 'string' || typeof value === 'number') return value;
    throw new RecordError(`${quoted(column)} must be a string or a number, not ${typeOf(value)}`);
  }
}
