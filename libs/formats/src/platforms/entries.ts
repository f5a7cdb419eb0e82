import { RecordError } from '../errors.js';
import { isObject, type JsonObject } from '../json-text.js';
import { redditEntries } from './reddit.js';
import type { Entry } from '../rows/row.js';
import { xEntries } from './x-posts.js';

export function asRecord(value: unknown): JsonObject {
  if (!isObject(value)) throw new RecordError('a post must be a JSON object, such as {"text": "…"}');
  return value;
}

/** The posts in one JSON value: several for a page of X's. `account` is the author of an account archive. */
export function entriesOf(value: unknown, account?: string): Entry[] {
  const values = asRecord(value);
  return xEntries(values, account) ?? redditEntries(values) ?? [{ values }];
}
