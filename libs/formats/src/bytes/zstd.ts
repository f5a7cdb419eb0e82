import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { pipeline } from 'node:stream';
import { text } from 'node:stream/consumers';
import { packagePath } from '#platform/package-path';
import { UserError } from '#platform/user-error';
import { printable } from '../printable.js';

/** The unpacker takes data that is cut short for whole. So a last frame follows, which only whole data lets through. */
const END_MARK = Buffer.alloc(16, 0xff);
const END_MARK_PACKED = Buffer.from('28b52ffd2010830000ff', 'hex');

async function* withEndMark(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  yield* chunks;
  yield END_MARK_PACKED;
}

export async function* unzstd(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  const unpacker = spawn(process.execPath, [packagePath('dist/libs/formats/src/bytes/zstd.process.js')]);
  let inputFault: unknown;
  try {
    const ended = Promise.all([once(unpacker, 'close'), text(unpacker.stderr)]);
    ended.catch(() => undefined);
    pipeline(withEndMark(chunks), unpacker.stdin, (error) => (inputFault = error));
    let held = Buffer.alloc(0);
    for await (const chunk of unpacker.stdout) {
      const bytes = Buffer.concat([held, chunk as Buffer]);
      held = bytes.subarray(-END_MARK.length);
      yield bytes.subarray(0, -END_MARK.length);
    }
    const [[status], complaint] = await ended;
    if (status === 0 && held.equals(END_MARK)) return;
    const damage = /ZSTD stream decoding failed: error '(.+?)'/.exec(complaint)?.[1];
    if (status === 0 && inputFault) throw inputFault;
    if (status === 0 || damage) throw new UserError(`the zstd data is damaged or cut short (${damage ?? 'no end'})`);
    throw new UserError(`the zstd data cannot be unpacked: ${printable(complaint.trim().slice(0, 300)) || 'killed'}`);
  } finally {
    unpacker.kill();
  }
}
