import { createHash, randomUUID } from 'node:crypto';
import { open, unlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Bytes, CHUNK_BYTES, limited, openChunks } from '#formats/bytes/chunks';
import { MAX_UPLOAD_BYTES } from '#formats/limits';

/**
 * Takes in a whole upload before any of it is used, so that one that is too large, damaged or cut off stores nothing.
 * The copy has no name on disk, so not even a crash leaves it behind.
 */
export async function withSpooled<Result>(
  body: Bytes,
  use: (bytes: Bytes, checksum: string) => Promise<Result>,
): Promise<Result> {
  const path = join(tmpdir(), `moodwire-upload-${randomUUID()}`);
  const file = await open(path, 'wx+', 0o600);
  async function* read(): Bytes {
    for (let position = 0; ;) {
      const { buffer, bytesRead } = await file.read({ buffer: Buffer.allocUnsafe(CHUNK_BYTES), position });
      if (bytesRead === 0) return;
      position += bytesRead;
      yield buffer.subarray(0, bytesRead);
    }
  }
  try {
    await unlink(path);
    await writeFile(file, limited(body, MAX_UPLOAD_BYTES));
    const checksum = createHash('sha256');
    for await (const chunk of openChunks(read(), { maxBytes: MAX_UPLOAD_BYTES })) checksum.update(chunk);
    return await use(read(), checksum.digest('hex'));
  } finally {
    await file.close();
  }
}
