import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import { Worker } from 'node:worker_threads';
import { packagePath } from '#platform/package-path';
import { messageOf, UserError } from '#platform/user-error';
import { type Bytes, limited } from '../bytes/chunks.js';
import { findColumn, listOfNames } from '../columns.js';
import { quoted, UnsettledError } from '../errors.js';
import { findHeader, Header, type HeaderHints, ROWS_SEARCHED } from './header.js';
import { MAX_WORKBOOK_BYTES } from '../limits.js';
import { printable } from '../printable.js';
import type { RowBatch, RowSource } from './row.js';
import type { Sheet } from './workbook.worker.js';

const WORKER_HEAP_MB = 1024;

/** On a thread of its own, because the whole workbook is parsed at once: a server stays responsive, and alive. */
async function readSheets(bytes: Bytes): Promise<Sheet[]> {
  const worker = new Worker(packagePath('dist/libs/formats/src/rows/workbook.worker.js'), {
    workerData: await buffer(limited(bytes, MAX_WORKBOOK_BYTES)),
    resourceLimits: { maxOldGenerationSizeMb: WORKER_HEAP_MB },
  });
  try {
    return (await once(worker, 'message'))[0] as Sheet[];
  } catch (error) {
    const tooLarge = (error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY';
    const cause = tooLarge ? 'it has too many cells; save it as CSV' : printable(messageOf(error));
    throw new UserError(`it cannot be read as an xlsx workbook: ${cause}`);
  } finally {
    await worker.terminate();
  }
}

function chooseSheet(sheets: Sheet[], hints: HeaderHints, wanted: string | undefined): Sheet {
  const namesOf = (list: Sheet[]): string[] => list.map(({ name }) => name);
  if (wanted !== undefined) {
    const sheet = sheets.find(({ name }) => name === findColumn(namesOf(sheets), wanted));
    if (sheet) return sheet;
    throw new UnsettledError(`--sheet ${quoted(wanted)} is not one of ${listOfNames(namesOf(sheets))}`, 'sheet');
  }
  const filled = sheets.filter(({ rows }) => rows.length > 0);
  const withPosts = filled.filter(({ rows }) => findHeader(rows.slice(0, ROWS_SEARCHED), hints).score > 0);
  const likely = withPosts.length > 0 ? withPosts : filled;
  if (likely.length <= 1) return likely[0] ?? { name: '', rows: [] };
  throw new UnsettledError(`the posts could be on ${listOfNames(namesOf(likely))}; choose with --sheet NAME`, 'sheet');
}

export async function openWorkbook(bytes: Bytes, hints: HeaderHints, sheet?: string): Promise<RowSource> {
  const { rows } = chooseSheet(await readSheets(bytes), hints, sheet);
  const { index, absent } = findHeader(rows.slice(0, ROWS_SEARCHED), hints);
  const header = new Header(rows[index] ?? [], absent);
  const batch: RowBatch = { rows: [], rejected: [] };
  for (let at = absent ? index : index + 1; at < rows.length; at++) header.add(batch, at + 1, rows[at]!);
  async function* batches(): AsyncIterableIterator<RowBatch> {
    yield batch;
  }
  return { format: 'xlsx', header: header.namesInUse(batch), batches: batches() };
}
