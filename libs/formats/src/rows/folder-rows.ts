import { isUtf8 } from 'node:buffer';
import { closeSync, openSync, readdirSync, readSync } from 'node:fs';
import { messageOf, UserError } from '#platform/user-error';
import { CHUNK_BYTES } from '../bytes/chunks.js';
import { JsonFramer } from './framers.js';
import { addJsonRows } from './json-rows.js';
import { MAX_RECORD_CHARS, RECORD_TOO_LONG } from '../limits.js';
import { rejectedRow, type RowBatch, type RowSource } from './row.js';
import type { TextReader } from '../bytes/text.js';
import { UnsettledError } from '../errors.js';

const utf8 = new TextDecoder();
const HIDDEN = /^(\.|__MACOSX$)/;

function jsonFilesIn(folder: string, below = ''): string[] {
  return readdirSync(`${folder}/${below}`, { withFileTypes: true }).flatMap((entry) => {
    if (HIDDEN.test(entry.name)) return [];
    if (entry.isDirectory()) return jsonFilesIn(folder, `${below}${entry.name}/`);
    return /\.json$/i.test(entry.name) ? below + entry.name : [];
  });
}

/** The files are small, so what counts is the number of system calls. A stream for each would cost ten times more. */
function readInto(room: Buffer, path: string): Buffer {
  const descriptor = openSync(path, 'r');
  try {
    const size = readSync(descriptor, room);
    if (size === room.length) throw new UserError(RECORD_TOO_LONG);
    return room.subarray(0, size);
  } finally {
    closeSync(descriptor);
  }
}

async function addFile(batch: RowBatch, file: string, read: () => Buffer, reader: TextReader): Promise<number> {
  try {
    const bytes = read();
    const framer = new JsonFramer();
    // Finding the encoding of each would cost more than scoring it.
    const texts = isUtf8(bytes) && !bytes.includes(0) ? [utf8.decode(bytes)] : reader.read([bytes]);
    for await (const text of texts) addJsonRows(batch, framer.push(text), { file });
    addJsonRows(batch, framer.end(), { file });
    return bytes.length;
  } catch (error) {
    if (error instanceof UnsettledError) throw error;
    batch.rejected.push(rejectedRow({ line: 1, file }, messageOf(error), ''));
    return 0;
  }
}

/** Every .json file in a folder and the folders below it, in order of name. */
export function openFolder(folder: string, reader: TextReader): RowSource & { progress(): number } {
  const files = jsonFilesIn(folder).sort();
  if (files.length === 0) throw new UserError('the folder holds no .json files; name the files to read instead');
  const room = Buffer.allocUnsafe(MAX_RECORD_CHARS + 1);
  let done = 0;
  async function* batches(): AsyncIterableIterator<RowBatch> {
    while (done < files.length) {
      const batch: RowBatch = { rows: [], rejected: [] };
      for (let size = 0; size < CHUNK_BYTES && done < files.length;) {
        const file = files[done++]!;
        size += await addFile(batch, file, () => readInto(room, `${folder}/${file}`), reader);
      }
      yield batch;
    }
  }
  return { format: 'folder of JSON files', batches: batches(), progress: () => done / files.length };
}
