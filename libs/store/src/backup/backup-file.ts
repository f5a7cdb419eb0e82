// A backup is gzipped JSON Lines: a header, then pages that each start with their table and row count, then an end.
import { createReadStream } from 'node:fs';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip, createGzip } from 'node:zlib';
import { z } from 'zod';
import { packageManifest } from '#platform/package-path';
import { messageOf, UserError } from '#platform/user-error';
import { FORMAT, refuseNewerFormat } from '../format.js';

/** Far more than the largest post makes. */
const LONGEST_LINE = 2 ** 26;
const END = '{"end":true}';

const headerSchema = z.object({ moodwire: z.literal('backup'), format: z.int().positive(), madeAt: z.iso.datetime() });
const pageSchema = z.strictObject({ table: z.string(), rows: z.int().positive() });

export interface Page {
  table: string;
  /** Each a JSON object, kept as text so that no 64-bit number is rounded. */
  rows: string[];
}

export interface BackupContents extends Omit<z.infer<typeof headerSchema>, 'moodwire'> {
  /** Without the deleted. */
  posts: number;
}

/** The file's bytes. A failure of `pages` breaks the stream off, so that the result cannot pass for whole. */
export function encodeBackup(pages: AsyncIterable<Page>): Readable {
  async function* text(): AsyncIterable<string> {
    const release = packageManifest().version;
    yield `${JSON.stringify({ moodwire: 'backup', format: FORMAT, release, madeAt: new Date() })}\n`;
    for await (const { table, rows } of pages)
      yield `${JSON.stringify({ table, rows: rows.length })}\n${rows.join('\n')}\n`;
    yield `${END}\n`;
  }
  return pipeline(text(), createGzip({ level: 3, chunkSize: 2 ** 18 }), () => undefined);
}

async function* linesIn(path: string): AsyncIterable<string> {
  const text = pipeline(createReadStream(path), createGunzip({ chunkSize: 2 ** 18 }), () => undefined);
  let rest = '';
  for await (const chunk of text.setEncoding('utf8') as AsyncIterable<string>) {
    const lines = (rest + chunk).split('\n');
    rest = lines.pop()!;
    if (rest.length > LONGEST_LINE) throw new Error('a line has no end');
    yield* lines;
  }
  if (rest) yield rest;
}

function refusalOf(error: unknown, name: string, hasHeader: boolean): UserError {
  if (error instanceof UserError) return error;
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (syscall) return new UserError(`cannot read ${name}: ${messageOf(error)}`);
  if (code === 'Z_BUF_ERROR') return new UserError(`${name} is cut short; it is not a whole backup`);
  if (hasHeader || (code === 'Z_DATA_ERROR' && !messageOf(error).endsWith('incorrect header check')))
    return new UserError(`${name} is damaged; use another copy of the backup`);
  return new UserError(`${name} is not a backup as moodwire backup writes it`);
}

/** Reads the file to its end, and throws unless it is a whole and sound backup. `name` is for the message. */
export async function readBackup(
  path: string,
  { name = path, onPage }: { name?: string; onPage?: (page: Page) => Promise<void> } = {},
): Promise<BackupContents> {
  const contents: Partial<BackupContents> = {};
  async function* pages(): AsyncIterable<Page> {
    let [page, missing, ended, posts] = [{ table: '', rows: [] } as Page, 0, false, 0];
    try {
      for await (const line of linesIn(path)) {
        const value: unknown = JSON.parse(line);
        if (contents.format === undefined) {
          const { format, madeAt } = headerSchema.parse(value);
          refuseNewerFormat(format, name);
          Object.assign(contents, { format, madeAt });
        } else if (ended || !line.startsWith('{')) {
          throw new Error('a line is out of place');
        } else if (missing > 0) {
          page.rows.push(line);
          if (page.table === 'posts' && !(value as { deleted?: boolean }).deleted) posts++;
          if (--missing === 0) yield page;
        } else if (!(ended = line === END)) {
          const { table, rows } = pageSchema.parse(value);
          [page, missing] = [{ table, rows: [] }, rows];
        }
      }
      if (!ended) throw Object.assign(new Error('no end'), { code: 'Z_BUF_ERROR' });
      contents.posts = posts;
    } catch (error) {
      throw refusalOf(error, name, contents.format !== undefined);
    }
  }
  for await (const page of pages()) await onPage?.(page);
  return contents as BackupContents;
}
