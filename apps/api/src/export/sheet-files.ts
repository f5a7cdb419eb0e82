import { once } from 'node:events';
import { PassThrough, type Readable } from 'node:stream';
import { Worker } from 'node:worker_threads';
import { valueAt } from '#formats/columns';
import type { JsonObject } from '#formats/json-text';
import { openWriter } from '#formats/writer';
import { packagePath } from '#platform/package-path';
import { UserError } from '#platform/user-error';
import type { Sheet } from './sheets.service.js';
import type { Cell } from './workbook.worker.js';

/** A workbook is built in memory. */
const MOST_XLSX_ROWS = 50_000;
const LONGEST_XLSX_CELL = 32_767;

export function textFileOf({ columns, batches }: Sheet, format: 'csv' | 'jsonl'): Readable {
  const out = new PassThrough();
  const fill = async (): Promise<void> => {
    // Without the mark, Excel reads UTF-8 as another encoding.
    if (format === 'csv') out.write('\ufeff');
    const writer = await openWriter(format, { columns, out });
    for await (const batch of batches) await writer.write(batch);
    out.end();
  };
  // A failure breaks off the download, so that a part never passes for the whole.
  fill().catch((error: Error) => out.destroy(error));
  return out;
}

/** Text goes into text cells, so no id is rounded and nothing runs as a formula. */
function cellOf(value: unknown): Cell {
  if (typeof value === 'string')
    return value.length > LONGEST_XLSX_CELL ? `${value.slice(0, LONGEST_XLSX_CELL - 1)}…` : value;
  return typeof value === 'number' || typeof value === 'boolean' ? value : null;
}

/** Written on a thread of its own: a full one takes seconds, in which this thread would pass on no post. */
export async function workbookOf({ columns, batches }: Sheet): Promise<Uint8Array> {
  const rows = [columns.map(cellOf)];
  for await (const batch of batches) {
    rows.push(...batch.map((record) => columns.map((column) => cellOf(valueAt(record as JsonObject, column)))));
    if (rows.length - 1 > MOST_XLSX_ROWS) {
      throw new UserError(`xlsx takes ${MOST_XLSX_ROWS} rows at most; narrow the view, or export CSV`);
    }
  }
  const worker = new Worker(packagePath('dist/apps/api/src/export/workbook.worker.js'), { workerData: rows });
  return (await once(worker, 'message'))[0] as Uint8Array;
}
