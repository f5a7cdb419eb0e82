import type { ImportPreview, ReadOptions } from '#contracts/intake';
import { cellText } from '../columns.js';
import { UnsettledError } from '../errors.js';
import type { Input, Table } from '../rows/open-table.js';
import { openPostTable, readPosts } from './read-posts.js';

const SHOWN_ROWS = 5;
const SHOWN_CHARS = 500;

const shown = (text: string): string => text.slice(0, SHOWN_CHARS).toWellFormed();

/** What an import of this file would find, from its first rows. Nothing is stored. */
export async function previewOf(input: Input, options: ReadOptions): Promise<ImportPreview> {
  const preview: ImportPreview = {
    format: '',
    columns: [],
    found: {},
    rows: [],
    posts: [],
    rejections: [],
    timezone: null,
    encoding: null,
    problem: null,
  };
  let table: Table | undefined;
  try {
    const { format, columns, sample } = (table = await openPostTable(input, options));
    const rows = sample.slice(0, SHOWN_ROWS).map(({ values }) => columns.map((name) => shown(cellText(values, name))));
    Object.assign(preview, { format, columns, rows, encoding: table.guessedEncoding() });
    const { mapping, tally, batches } = await readPosts(table, options);
    for (const part of ['text', 'title', 'id', 'time', 'author'] as const) {
      if (columns.includes(mapping[part]!)) preview.found[part] = mapping[part];
    }
    for await (const { events } of batches) {
      const posts = events.flatMap((event) => (event.type === 'post' ? event.post : [])).slice(0, SHOWN_ROWS);
      preview.posts = posts.map(({ id, author, createdAt, text, title }) => ({
        id,
        author,
        createdAt,
        text: shown(text || (title ?? '')),
      }));
      break;
    }
    return { ...preview, rejections: tally.rejections.slice(0, SHOWN_ROWS), timezone: tally.timezone };
  } catch (error) {
    if (!(error instanceof UnsettledError)) throw error;
    return { ...preview, problem: { message: error.message, option: error.option } };
  } finally {
    await table?.close();
  }
}
