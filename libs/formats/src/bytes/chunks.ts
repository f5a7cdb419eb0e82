import { pipeline, Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { constants, createGunzip, createZstdDecompress } from 'node:zlib';
import { messageOf, UserError } from '#platform/user-error';
import { tooLarge } from '../limits.js';
import { peek } from '../peek.js';

export const CHUNK_BYTES = 512 * 1024;

const UNPACKERS = {
  gzip: () => createGunzip({ chunkSize: CHUNK_BYTES / 2 }),
  // Reddit's dumps are packed with a window of 2 GiB.
  zstd: () => createZstdDecompress({ chunkSize: CHUNK_BYTES / 2, params: { [constants.ZSTD_d_windowLogMax]: 31 } }),
};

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

async function* unpack(chunks: Chunks, packing: keyof typeof UNPACKERS): Bytes {
  try {
    yield* pipeline(Readable.from(chunks), UNPACKERS[packing](), () => undefined);
  } catch (error) {
    if (!/^(Z|ZSTD)_/.test((error as NodeJS.ErrnoException).code ?? '')) throw error;
    throw new UserError(`the ${packing} data is damaged or cut short (${messageOf(error)})`);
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
  const packing = magic.startsWith('1f8b') ? 'gzip' : /^(28b52ffd|5.2a4d18)/.test(magic) ? 'zstd' : undefined;
  // A part of a Buffer is a Buffer.
  yield* limited(packing ? gather(unpack(chunks, packing), patienceMs) : chunks, maxBytes) as Chunks;
}
