import { createReadStream, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { UserError } from '#platform/user-error';
import { type Bytes, CHUNK_BYTES, type Chunks, openChunks } from '../bytes/chunks.js';
import { columnsOf, eachCell } from '../columns.js';
import { openFolder } from './folder-rows.js';
import type { HeaderHints } from './header.js';
import { ARCHIVE_ASSIGNMENT, openJson, openPlainLines } from './json-rows.js';
import { peek } from '../peek.js';
import { printable } from '../printable.js';
import type { Row, RowBatch, RowSource } from './row.js';
import { TextReader } from '../bytes/text.js';

/** The path of a file or a folder, `-` for standard input, or bytes with the name of their file. */
export type Input = string | { name: string; bytes: Bytes; maxBytes?: number };

export interface TableOptions extends HeaderHints {
  sheet?: string;
  encoding?: string;
}

export interface Table {
  name: string;
  format: string;
  /** It has a header, and every cell is text. */
  tabular: boolean;
  columns: string[];
  /** The first rows. They come again in `batches`. */
  sample: Row[];
  batches: AsyncIterableIterator<RowBatch>;
  /** The share of the input that has been read, where its size is known. */
  progress(): number | undefined;
  /** The encoding that the text so far was taken to be in, where it is not Unicode and none was named. */
  guessedEncoding(): string | null;
  /** With the keys that only later records of JSON have. Undefined where the input cannot be read twice. */
  everyColumn(): Promise<string[] | undefined>;
  /** Lets go of the input. Reading `batches` to their end does that too. */
  close(): Promise<void>;
}

export const BATCH_ROWS = 2000;
const PIPE_PATIENCE_MS = 250;
const STARTS_AS_JSON = /^\s*(\[\s*([{"]|\]\s*$)|\{\s*["}])/;
/** By their first four bytes. Read as text, these would give posts of rubbish. */
const UNREAD_KINDS: Record<string, string> = {
  d0cf11e0: 'an old .xls or a locked workbook',
  '25504446': 'a PDF',
  '50415231': 'a Parquet file',
  '89504e47': 'an image',
  ffd8ffe0: 'an image',
  ffd8ffe1: 'an image',
  '425a6839': 'packed with bzip2',
  fd377a58: 'packed with xz',
  '377abcaf': 'packed with 7-Zip',
};
const WORDS_FOR_CODE: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'there is no such file or folder',
  EACCES: 'permission to read it is denied',
};

type Opened = RowSource & { progress?(): number | undefined };
type Reading = TableOptions & { reader: TextReader };

async function openText(name: string, chunks: Chunks, options: Reading, path?: string): Promise<RowSource> {
  const [head = '', texts] = await peek(options.reader.read(chunks));
  const extension = /\.(\w+)$/.exec(name.toLowerCase().replace(/\.(gz|zst|zstd)$/, ''))?.[1] ?? '';
  const namedAsTable = ['csv', 'tsv', 'tab'].includes(extension);
  const namedAsJson = ['json', 'jsonl', 'ndjson'].includes(extension);
  if (namedAsJson || STARTS_AS_JSON.test(head) || ARCHIVE_ASSIGNMENT.test(head)) {
    return openJson(head, texts, path && join(dirname(path), 'account.js'));
  }
  const { findDialect, openCsv } = await import('./csv-rows.js');
  const dialect =
    head.trim() && findDialect(head, options, namedAsTable || [options.text, ...(options.expect ?? [])].some(Boolean));
  return dialect ? openCsv(texts, dialect) : openPlainLines(head, texts);
}

async function openBytes(name: string, bytes: Chunks, options: Reading, path?: string): Promise<RowSource> {
  try {
    const [first, chunks] = await peek(bytes);
    const magic = first?.toString('hex', 0, 4) ?? '';
    const unread = UNREAD_KINDS[magic];
    if (unread) throw new UserError(`it is ${unread}; save it as CSV, xlsx or JSON`);
    if (magic !== '504b0304') return await openText(name, chunks, options, path);
    const { openWorkbook } = await import('./workbook-rows.js');
    return await openWorkbook(chunks, options, options.sheet);
  } catch (error) {
    await bytes.return?.();
    throw error;
  }
}

async function openInput(input: Input, options: Reading): Promise<Opened> {
  if (typeof input !== 'string') return openBytes(input.name, openChunks(input.bytes, input), options);
  if (input === '-') return openBytes(input, openChunks(process.stdin, { patienceMs: PIPE_PATIENCE_MS }), options);
  const stats = statSync(input);
  if (stats.isDirectory()) return openFolder(input, options.reader);
  const stream = createReadStream(input, { highWaterMark: CHUNK_BYTES });
  const source = await openBytes(input, openChunks(stream), options, input);
  return { ...source, progress: () => (stats.size > 0 ? stream.bytesRead / stats.size : undefined) };
}

/** Puts the input's name before a fault that the user can mend. */
export function withName(name: string, error: unknown): unknown {
  const words = WORDS_FOR_CODE[(error as NodeJS.ErrnoException).code ?? ''];
  const fault = words ? new UserError(words) : error;
  const prefix = `${printable(name)}: `;
  if (fault instanceof UserError && !fault.message.startsWith(prefix)) fault.message = prefix + fault.message;
  return fault;
}

async function* evenBatches(name: string, source: RowSource): AsyncIterableIterator<RowBatch> {
  // Held back while no row has come, so that the first batch shows the columns.
  let rejected: RowBatch['rejected'] = [];
  try {
    for await (const batch of source.batches) {
      rejected = rejected.concat(batch.rejected);
      for (let start = 0; start < batch.rows.length || rejected.length >= BATCH_ROWS; start += BATCH_ROWS) {
        yield { rows: batch.rows.slice(start, start + BATCH_ROWS), rejected: rejected.splice(0, BATCH_ROWS) };
      }
    }
  } catch (error) {
    throw withName(name, error);
  }
  if (rejected.length > 0) yield { rows: [], rejected };
}

async function keysOfAllRecords(input: Input, options: TableOptions): Promise<string[] | undefined> {
  const stats = typeof input === 'string' && input !== '-' ? statSync(input) : undefined;
  if (!stats?.isFile() && !stats?.isDirectory()) return undefined;
  const columns = new Set<string>();
  for await (const { rows } of (await openTable(input, options)).batches) {
    for (const { values } of rows) eachCell(values, (column) => columns.add(column));
  }
  return [...columns];
}

/** Opens any of the formats as batches of rows, in memory that does not grow with the file (xlsx aside). */
export async function openTable(input: Input, options: TableOptions = {}): Promise<Table> {
  const name = typeof input !== 'string' ? input.name : input === '-' ? 'standard input' : input;
  const reader = new TextReader(options.encoding);
  const source = await openInput(input, { ...options, reader }).catch((error: unknown) => {
    throw withName(name, error);
  });
  const [first, batches] = await peek(evenBatches(name, source));
  const sample = first?.rows ?? [];
  return {
    name,
    format: source.format,
    tabular: source.header !== undefined,
    columns: source.header ?? columnsOf(sample.map(({ values }) => values)),
    sample,
    batches,
    progress: () => source.progress?.(),
    guessedEncoding: () => reader.guess,
    everyColumn: async () => source.header ?? keysOfAllRecords(input, options),
    close: async () => void (await batches.return?.()),
  };
}
