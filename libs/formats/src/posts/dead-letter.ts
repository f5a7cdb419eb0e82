import type { PostIdentity } from '#contracts/identity';
import type { DeadLetter } from '#contracts/messages';
import { objectIn, parseJson, stringIn } from '../json-text.js';
import { MAX_NAME_CHARS } from '../limits.js';

const KEPT_BYTES = 64_000;

export interface Refusal extends Pick<DeadLetter, 'origin' | 'position' | 'reason' | 'receivedAt'> {
  record: string | Uint8Array;
  /** The source of a record that names none. */
  source?: string;
}

function claimedPost(bytes: Buffer, defaultSource: string | undefined): PostIdentity | undefined {
  try {
    const values = objectIn(parseJson(bytes.toString()));
    const source = (stringIn(values.source) ?? defaultSource)?.toWellFormed();
    const id = stringIn(values.id)?.toWellFormed();
    return source && id && source.length + id.length <= 2 * MAX_NAME_CHARS ? { source, id } : undefined;
  } catch {
    return undefined;
  }
}

export function deadLetter({ origin, position, reason, record, source, receivedAt }: Refusal): DeadLetter {
  const bytes = Buffer.from(record);
  const post = claimedPost(bytes, source);
  return {
    origin: origin.toWellFormed(),
    position: position.toWellFormed(),
    stage: 'ingest',
    reason: reason.toWellFormed(),
    bytes: bytes.toString('base64', 0, KEPT_BYTES),
    ...(post && { post }),
    receivedAt,
  };
}
