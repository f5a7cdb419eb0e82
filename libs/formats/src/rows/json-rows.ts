import { readFileSync } from 'node:fs';
import { messageOf } from '#platform/user-error';
import { entriesOf } from '../platforms/entries.js';
import { type Frame, framesOf, jsonFramerFor, LineFramer, lineEndOf } from './framers.js';
import { isObject, parseJson } from '../json-text.js';
import { prepend } from '../peek.js';
import { rejectedRow, type RowBatch, type RowSource } from './row.js';

/** X's account archive assigns its array to a variable. */
export const ARCHIVE_ASSIGNMENT = /^window\.YTD\.[\w.]+\s*=/;
const WRAPPER_KEYS = [
  'posts',
  'data',
  'items',
  'results',
  'records',
  'statuses',
  'tweets',
  'comments',
  'reviews',
  'articles',
];

/** The owner of an account archive, from its account.js. */
function archiveOwner(accountFile: string): string | undefined {
  try {
    return /"username"\s*:\s*"(\w+)"/.exec(readFileSync(accountFile, 'utf8'))?.[1];
  } catch {
    return undefined;
  }
}

/** A file may also hold bare texts, or wrap its posts in an object such as `{"posts": […]}`. */
function recordsIn(value: unknown): unknown[] | undefined {
  if (Array.isArray(value)) return value;
  if (!isObject(value) || 'text' in value || 'title' in value || 'id' in value) return undefined;
  return WRAPPER_KEYS.map((key) => value[key]).find((list) => Array.isArray(list) && isObject(list[0])) as unknown[];
}

export function addJsonRows(batch: RowBatch, frames: Frame[], origin: { file?: string; account?: string }): RowBatch {
  const { file, account } = origin;
  for (const { line, text, fault } of frames) {
    const add = (read: () => unknown, outermost: boolean): void => {
      try {
        const value = read();
        const entries =
          Array.isArray(value) && outermost
            ? []
            : entriesOf(typeof value === 'string' ? { text: value } : value, account);
        const wrapped = outermost && entries[0]?.content === undefined ? recordsIn(value) : undefined;
        if (wrapped) wrapped.forEach((record) => add(() => record, false));
        else for (const { values, content } of entries) batch.rows.push({ line, file, values, content });
      } catch (error) {
        batch.rejected.push(rejectedRow({ line, file }, messageOf(error), text));
      }
    };
    if (fault) batch.rejected.push(rejectedRow({ line, file }, fault, text));
    else add(() => parseJson(text), true);
  }
  return batch;
}

export async function openJson(
  head: string,
  texts: AsyncIterableIterator<string>,
  accountFile?: string,
): Promise<RowSource> {
  const isArchive = ARCHIVE_ASSIGNMENT.test(head);
  if (isArchive) {
    await texts.next();
    texts = prepend([(head = head.replace(ARCHIVE_ASSIGNMENT, ''))], texts);
  }
  const account = isArchive && accountFile ? archiveOwner(accountFile) : undefined;
  const framer = jsonFramerFor(head);
  async function* batches(): AsyncIterableIterator<RowBatch> {
    for await (const frames of framesOf(texts, framer))
      yield addJsonRows({ rows: [], rejected: [] }, frames, { account });
  }
  const format = isArchive ? 'X account archive' : framer instanceof LineFramer ? 'JSON Lines' : 'JSON';
  return { format, batches: batches() };
}

export function openPlainLines(head: string, texts: AsyncIterable<string>): RowSource {
  async function* batches(): AsyncIterableIterator<RowBatch> {
    for await (const frames of framesOf(texts, new LineFramer(lineEndOf(head)))) {
      yield {
        rows: frames.filter(({ fault }) => !fault).map(({ line, text }) => ({ line, values: { text } })),
        rejected: frames.flatMap((frame) => (frame.fault ? rejectedRow(frame, frame.fault, frame.text) : [])),
      };
    }
  }
  return { format: 'plain lines', header: ['text'], batches: batches() };
}
