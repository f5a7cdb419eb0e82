import type { PostEvent } from '#contracts/messages';
import { messageOf } from '#platform/user-error';
import { asRecord, entriesOf } from '../platforms/entries.js';
import { type DecodeContext, finishEvent, type PostDraft } from './finish-post.js';
import { parseJson } from '../json-text.js';
import { MAX_RECORD_CHARS, RECORD_TOO_LONG } from '../limits.js';
import { Mapper, type Mapping, OWN_MAPPING } from '../layout/mapper.js';
import type { Entry } from '../rows/row.js';
import { pageEntries } from '../platforms/x-posts.js';

/** A record with a `reason` is a dead letter. One that holds several posts can give both events and a reason. */
export interface Decoded {
  events: PostEvent[];
  reason?: string;
}

const utf8 = new TextDecoder();
const ownMapper = new Mapper(OWN_MAPPING);
const mappers = new WeakMap<Mapping, Mapper>();

function mapperOf(mapping: Mapping | undefined): Mapper {
  if (!mapping) return ownMapper;
  if (!mappers.has(mapping)) {
    const named = Object.entries(mapping).filter(([, path]) => path);
    const unclaimed = Object.entries(OWN_MAPPING).filter(([, key]) => !named.some(([, path]) => path === key));
    const foreign = new Mapper(Object.fromEntries([...unclaimed, ...named]), { foreign: true });
    mappers.set(mapping, named.length > 0 ? foreign : ownMapper);
  }
  return mappers.get(mapping)!;
}

function decode(entries: () => Entry[], context: DecodeContext): Decoded {
  const decoded: Decoded = { events: [] };
  const attempt = (step: () => void): void => {
    try {
      step();
    } catch (error) {
      decoded.reason ??= messageOf(error);
    }
  };
  const add = ({ values, content }: Entry): void => {
    if (content === null) return;
    decoded.events.push(finishEvent(content ?? mapperOf(context.mapping).content(values), context));
  };
  attempt(() => entries().forEach((entry) => attempt(() => add(entry))));
  return decoded;
}

function entriesIn(value: unknown, { mapping }: DecodeContext): Entry[] {
  const records: unknown[] = Array.isArray(value) && value.length > 0 ? value : [value];
  return records.flatMap((record) => (mapping?.text ? [{ values: asRecord(record) }] : entriesOf(record)));
}

/**
 * Decodes Moodwire's own JSON, X's, Reddit's, or the user's by `context.mapping`. It never throws, and the same record
 * and context always give the same result.
 */
export function decodeBytes(bytes: Uint8Array | string, context: DecodeContext): Decoded {
  if (bytes.length > MAX_RECORD_CHARS) return { events: [], reason: RECORD_TOO_LONG };
  return decode(() => entriesIn(parseJson(typeof bytes === 'string' ? bytes : utf8.decode(bytes)), context), context);
}

/** Decodes a response that is known to come from X's v2 API. */
export function decodeX(response: unknown, context: DecodeContext): Decoded {
  return decode(() => pageEntries(asRecord(response)), context);
}

/** Finishes a post that a source has mapped itself. */
export function decodeDraft(draft: PostDraft, context: DecodeContext): Decoded {
  return decode(() => [{ values: {}, content: draft }], context);
}
