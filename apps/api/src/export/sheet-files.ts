import { PassThrough, type Readable } from 'node:stream';
import { valueAt } from '#formats/columns';
import type { JsonObject } from '#formats/json-text';
import { openWriter } from '#formats/writer';
import { UserError } from '#platform/user-error';
import type { Sheet } from './sheets.service.js';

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
function cellOf(value: unknown): string | number | boolean | null {
  if (typeof value === 'string') return value.slice(0, LONGEST_XLSX_CELL);
  return typeof value === 'number' || typeof value === 'boolean' ? value : null;
}

export async function workbookOf({ columns, batches }: Sheet): Promise<Buffer> {
  const { default: writeWorkbook } = await import('write-excel-file/node');
  const rows = [columns.map(cellOf)];
  for await (const batch of batches) {
    rows.push(...batch.map((record) => columns.map((column) => cellOf(valueAt(record as JsonObject, column)))));
    if (rows.length - 1 > MOST_XLSX_ROWS) {
      throw new UserError(`xlsx takes ${MOST_XLSX_ROWS} rows at most; narrow the view, or export CSV`);
    }
  }
  return writeWorkbook(rows, { stickyRowsCount: 1 }).toBuffer();
}
