import type { ImportTally, ReadOptions, RejectedRow } from '#contracts/intake';
import type { PostEvent } from '#contracts/messages';
import { messageOf } from '#platform/user-error';
import { type DecodeContext, FILE_SOURCE, finishEvent } from './finish-post.js';
import { cellsOf, findMapping, rowsToMap } from '../layout/find-mapping.js';
import { Mapper, type Mapping } from '../layout/mapper.js';
import { Occurrences } from './occurrences.js';
import { BATCH_ROWS, type Input, openTable, type Table, withName } from '../rows/open-table.js';
import { rejectedRow, type Row, type RowBatch } from '../rows/row.js';
import { findDateOrder, findTime } from '../layout/time-layout.js';
import { TimeReader } from './times.js';

export interface PostBatch {
  events: PostEvent[];
  rejected: RejectedRow[];
}

export interface PostFile {
  table: Table;
  mapping: Mapping;
  /** Grows as the batches are read. */
  tally: ImportTally;
  batches: AsyncIterableIterator<PostBatch>;
}

/** What the file did not say, and the user should check. */
type Assumed = Pick<ImportTally, 'timezone' | 'encoding'>;

const LISTED_REJECTIONS = 100;
/** Long posts close a batch early. */
const BATCH_CHARS = 2_000_000;
const SPREADSHEET_DIGITS = 15;

export function emptyTally(): ImportTally {
  return { read: 0, rejected: 0, skipped: 0, deleted: 0, rejections: [], timezone: null, encoding: null };
}

/** A spreadsheet keeps 15 digits and writes zeros for the rest. Five such zeros, and no other digit, are no chance. */
function areRounded(ids: string[]): boolean {
  const lost = ids.map((id) => (/^\d+$/.test(id) ? id.slice(SPREADSHEET_DIGITS) : '')).join('');
  return /^0{5,}$/.test(lost);
}

function sizeOf(event: PostEvent): number {
  if (event.type !== 'post') return 0;
  const { text, title = '', fields } = event.post;
  let size = text.length + title.length;
  for (const name in fields) size += name.length + fields[name]!.length;
  return size;
}

async function* postBatches(
  rowBatches: AsyncIterable<RowBatch>,
  eventOf: (row: Row) => PostEvent | undefined,
  tally: ImportTally,
  assumed: () => Assumed,
): AsyncIterableIterator<PostBatch> {
  let batch: PostBatch = { events: [], rejected: [] };
  let size = 0;
  const close = (): PostBatch => {
    const closed = batch;
    closed.rejected.sort((one, other) => (one.file ?? '').localeCompare(other.file ?? '') || one.line - other.line);
    const listed = closed.rejected.slice(0, LISTED_REJECTIONS - tally.rejections.length);
    tally.rejections.push(...listed.map(({ record, ...rejection }) => rejection));
    tally.rejected += closed.rejected.length;
    Object.assign(tally, assumed());
    batch = { events: [], rejected: [] };
    size = 0;
    return closed;
  };
  const isFull = (): boolean => batch.events.length + batch.rejected.length >= BATCH_ROWS || size >= BATCH_CHARS;
  const reject = (row: RejectedRow): void => {
    batch.rejected.push(row);
    size += row.record.length;
  };
  for await (const { rows, rejected } of rowBatches) {
    tally.read += rows.length + rejected.length;
    for (const row of rejected) {
      reject(row);
      if (isFull()) yield close();
    }
    for (const row of rows) {
      try {
        const event = eventOf(row);
        if (!event) tally.skipped++;
        else {
          if (event.type === 'delete') tally.deleted++;
          batch.events.push(event);
          size += sizeOf(event);
        }
      } catch (error) {
        reject(rejectedRow(row, messageOf(error), JSON.stringify(row.values)));
      }
      if (isFull()) yield close();
    }
  }
  yield close();
}

/** Reads a table's rows as posts, with their own dates. Throws an UnsettledError where the table is ambiguous. */
export async function readPosts(table: Table, options: ReadOptions = {}): Promise<PostFile> {
  try {
    const times = new TimeReader(options.timezone, options.dateOrder);
    const rows = rowsToMap(table, options);
    const mapping = findMapping(table, options);
    Object.assign(mapping, findTime(table, rows, mapping));
    const { order = options.dateOrder, batches } =
      mapping.time && !options.dateOrder ? await findDateOrder(table, mapping.time) : { batches: table.batches };
    times.order = order;
    const roundedIds = table.tabular && mapping.id !== undefined && areRounded(cellsOf(rows, mapping.id));
    const mapper = new Mapper(mapping, { foreign: true, tabular: table.tabular, roundedIds });
    const context: DecodeContext = {
      source: options.source ?? FILE_SOURCE,
      receivedAt: new Date().toISOString(),
      clock: 'own',
      file: { times, occurrences: new Occurrences() },
    };
    const eventOf = ({ values, content }: Row): PostEvent | undefined =>
      content === null ? undefined : finishEvent((!options.text && content) || mapper.content(values), context);
    const tally = emptyTally();
    const assumed = (): Assumed => ({ timezone: times.zoneUsed, encoding: table.guessedEncoding() });
    return { table, mapping, tally, batches: postBatches(batches, eventOf, tally, assumed) };
  } catch (error) {
    await table.close();
    throw withName(table.name, error);
  }
}

export function openPostTable(input: Input, { text, id, time, author, sheet, encoding }: ReadOptions): Promise<Table> {
  return openTable(input, { text, sheet, encoding, expect: [id, time, author] });
}

export async function openPosts(input: Input, options: ReadOptions = {}): Promise<PostFile> {
  return readPosts(await openPostTable(input, options), options);
}
