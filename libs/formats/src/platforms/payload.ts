import { z } from 'zod';
import type { PostIdentity } from '#contracts/identity';
import { messageOf } from '#platform/user-error';
import type { Decoded } from '../posts/decode-record.js';

export interface LiveDecoded extends Decoded {
  /** The post that the payload is about, so that deleting it removes its dead letter too. */
  post?: PostIdentity;
}

/** A detail that clients get wrong often enough, and that a post can do without. */
export function lenient<Schema extends z.ZodType>(schema: Schema): z.ZodCatch<z.ZodOptional<Schema>> {
  return schema.optional().catch(undefined);
}

/** Runs a mapper, and turns whatever it throws into the reason for a dead letter. */
export function orReason<Result extends Decoded>(map: () => Result): Result | Decoded {
  try {
    return map();
  } catch (error) {
    // The parser's own message quotes the text.
    if (error instanceof SyntaxError) return { events: [], reason: 'not valid JSON' };
    const [issue] = error instanceof z.ZodError ? error.issues : [];
    return { events: [], reason: issue ? `${issue.path.join('.') || 'payload'}: ${issue.message}` : messageOf(error) };
  }
}

export function isWebAddress(text: string | null | undefined): text is string {
  return !!text && /^https?:\/\//i.test(text) && URL.canParse(text);
}

/** Each value once, or nothing if there are none. */
export function distinct(values: (string | undefined)[]): string[] | undefined {
  const kept = [...new Set(values)].filter((value): value is string => !!value);
  return kept.length > 0 ? kept : undefined;
}
