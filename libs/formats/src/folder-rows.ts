import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf, UserError } from '#platform/user-error';
import { CHUNK_BYTES } from './bytes.js';
import { JsonFramer } from './framers.js';
import { addJsonRows } from './json-rows.js';
import { MAX_RECORD_CHARS, RECORD_TOO_LONG } from './limits.js';
import { rejectedRow, type RowBatch, type RowSource } from './row.js';
import { decodeText } from './text.js';

const HIDDEN = /(^|[\\/])(\.|__MACOSX)/;

async function addFile(batch: RowBatch, folder: string, file: string): Promise<number> {
  try {
    // The files are small, and a stream for each would cost ten times the reading.
    if (statSync(join(folder, file)).size > MAX_RECORD_CHARS) throw new UserError(RECORD_TOO_LONG);
    const bytes = readFileSync(join(folder, file));
    const framer = new JsonFramer();
    for await (const text of decodeText([bytes])) addJsonRows(batch, framer.push(text), { file });
    addJsonRows(batch, framer.end(), { file });
    return bytes.length;
  } catch (error) {
    batch.rejected.push(rejectedRow({ line: 1, file }, messageOf(error), ''));
    return 0;
  }
}

/** Every .json file in a folder and the folders below it, in order of name. */
export function openFolder(folder: string): RowSource & { progress(): number } {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => /\.json$/i.test(file) && !HIDDEN.test(file))
    .sort();
  if (files.length === 0) throw new UserError('the folder holds no .json files; name the files to read instead');
  let done = 0;
  async function* batches(): AsyncIterableIterator<RowBatch> {
    while (done < files.length) {
      const batch: RowBatch = { rows: [], rejected: [] };
      for (let size = 0; size < CHUNK_BYTES && done < files.length;)
        size += await addFile(batch, folder, files[done++]!);
      yield batch;
    }
  }
  return { format: 'folder of JSON files', batches: batches(), progress: () => done / files.length };
}
