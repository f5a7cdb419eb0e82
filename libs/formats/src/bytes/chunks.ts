import { pipeline, Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { createGunzip } from 'node:zlib';
import { messageOf, UserError } from '#platform/user-error';
import { tooLarge } from '../limits.js';
import { peek } from '../peek.js';
import { unzstd } from './zstd.js';

export const CHUNK_BYTES = 512 * 1024;

export type Bytes = AsyncIterable<Uint8Array>;
export type Chunks = AsyncIterableIterator<Buffer>;

export interface ChunkOptions {
  /** Counted after decompression. Everything up to it is given before the error. */
  maxBytes?: number;
  /** How long a slow pipe may keep a chunk waiting for more. */
  patienceMs?: number;
}

/** Large chunks, so that the first one shows the file's layout and each is worth a batch. */
async function* gather(bytes: Bytes, patienceMs?: number): Chunks {
  const source = bytes[Symbol.asyncIterator]();
  let next = source.next();
  try {
    for (let ended = false; !ended;) {
      const held: Uint8Array[] = [];
      let deadline: Promise<undefined> | undefined;
      for (let size = 0; size < CHUNK_BYTES;) {
        const step = await (deadline ? Promise.race([next, deadline]) : next);
        if (!step || (ended = step.done === true)) break;
        held.push(step.value as Uint8Array);
        size += held.at(-1)!.length;
        next = source.next();
        // A failure is thrown by the next turn, whenever the consumer asks for it.
        next.catch(() => undefined);
        if (patienceMs) deadline ??= sleep(patienceMs, undefined, { ref: false });
      }
      if (held.length > 0) yield Buffer.concat(held);
    }
  } finally {
    // Not awaited: it queues behind a read that an idle pipe may never answer.
    source.return?.().catch(() => undefined);
  }
}

async function* gunzip(chunks: Chunks): Bytes {
  try {
    yield* pipeline(Readable.from(chunks), createGunzip({ chunkSize: CHUNK_BYTES / 2 }), () => undefined);
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).code?.startsWith('Z_')) throw error;
    throw new UserError(`the gzip data is damaged or cut short (${messageOf(error)})`);
  }
}

export async function* limited(bytes: Bytes, maxBytes: number): AsyncIterableIterator<Uint8Array> {
  let left = maxBytes;
  for await (const chunk of bytes) {
    yield chunk.subarray(0, left);
    if ((left -= chunk.length) < 0) throw tooLarge(maxBytes);
  }
}

/** The bytes in large chunks, decompressed where they are gzip or zstd. */
export async function* openChunks(bytes: Bytes, { maxBytes = Infinity, patienceMs }: ChunkOptions = {}): Chunks {
  const [first, chunks] = await peek(gather(bytes, patienceMs));
  const magic = first?.toString('hex', 0, 4) ?? '';
  const decompress = magic.startsWith('1f8b') ? gunzip : /^(28b52ffd|5.2a4d18)/.test(magic) ? unzstd : undefined;
  // A part of a Buffer is a Buffer.
  yield* limited(decompress ? gather(decompress(chunks), patienceMs) : chunks, maxBytes) as Chunks;
}
