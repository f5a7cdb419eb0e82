import type { EngineOptions } from '#affect/pool/runner';
import type { ReadOptions } from '#contracts/intake';
import type { PostKind } from '#contracts/post';
import { POST_KINDS } from '#contracts/post-kinds';
import { guessNotice } from '#formats/bytes/text';
import { cellText } from '#formats/columns';
import { inFlight } from '#formats/in-flight';
import type { JsonObject } from '#formats/json-text';
import { findMapping } from '#formats/layout/find-mapping';
import { Mapper } from '#formats/layout/mapper';
import { openTable, type Table } from '#formats/rows/open-table';
import { printable } from '#formats/printable';
import { placeOf, rejectedRow, type Row, type RowBatch } from '#formats/rows/row';
import { openWriter, type OutputFormat, type WriterOptions } from '#formats/writer';
import { messageOf, UserError } from '#platform/user-error';
import { type Judge, type Judged, openJudge } from './judges.js';
import { Progress } from './progress.js';

export interface ScoreOptions extends Pick<ReadOptions, 'text' | 'id' | 'time' | 'author' | 'sheet' | 'encoding'> {
  say?: string[];
  format?: OutputFormat;
  engine?: EngineOptions['engine'];
  model?: string;
  newsModel?: string;
  explain?: boolean;
}

interface ScoredBatch {
  inputs: JsonObject[];
  wordings: Judged[];
  results: object[];
  rejected: RowBatch['rejected'];
}

function openInput(file: string | undefined, options: ScoreOptions): Promise<Table> {
  const { say, text, id, time, author, sheet, encoding } = options;
  if (say && file !== undefined) throw new UserError('give a file or --say TEXT, not both');
  if (!say && file === undefined && process.stdin.isTTY)
    throw new UserError('give a file, - for standard input, or --say TEXT');
  if (!say) return openTable(file ?? '-', { text, sheet, encoding, expect: [id, time, author] });
  async function* bytes(): AsyncIterable<Uint8Array> {
    // Plain ASCII is read without loading a decoder.
    yield Buffer.from(
      JSON.stringify(say).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
    );
  }
  return openTable({ name: '--say', bytes: bytes() });
}

/** A row with a title is a news item, unless it says otherwise. */
function kindOf({ content, values }: Row, { mapping }: Mapper): PostKind | undefined {
  if (content && 'text' in content) return content.kind;
  const given = mapping.kind && cellText(values, mapping.kind).toLowerCase();
  return POST_KINDS.find((kind) => kind === given);
}

async function scoreBatch(
  { rows, rejected }: RowBatch,
  mapper: Mapper,
  judge: Judge,
  textNamed: boolean,
): Promise<ScoredBatch> {
  const inputs: JsonObject[] = [];
  const wordings: Judged[] = [];
  for (const row of rows) {
    try {
      if (mapper.isDeletion(row.values)) continue;
      const content = textNamed || row.content === undefined ? mapper.wording(row.values) : row.content;
      if (!content || 'deletes' in content) continue;
      const { text, title, lang } = content;
      wordings.push({ text, title, lang, kind: title ? kindOf(row, mapper) : undefined });
      inputs.push(row.values);
    } catch (error) {
      rejected.push(rejectedRow(row, messageOf(error), ''));
    }
  }
  return { inputs, wordings, results: await judge.judge(wordings), rejected };
}

/** Keeps the input's own values beside the result's, where both have a name such as `emotion`. */
class Merger {
  private readonly resultKeys: string[];

  constructor(resultColumns: string[]) {
    this.resultKeys = [...new Set(resultColumns.map((column) => column.split('.')[0]!))];
  }

  nameOf(column: string): string {
    return this.isResult(column) ? `input_${column}` : column;
  }

  isResult(column: string): boolean {
    return this.resultKeys.some((key) => column === key || column.startsWith(`${key}.`));
  }

  /** Changes `input`, which is faster than a copy. */
  merge(input: JsonObject, result: object, mayClash: boolean): object {
    if (!mayClash) return Object.assign(input, result);
    const renamed = Object.entries(input).map(([column, value]) => [this.nameOf(column), value]);
    return Object.assign(Object.fromEntries(renamed), result) as object;
  }

  clashes(input: JsonObject): boolean {
    return this.resultKeys.some((key) => key in input);
  }
}

/** A header comes first, but any record of JSON may bring a new key. */
async function csvLayoutOf(table: Table, merger: Merger, judge: Judge, { say }: ScoreOptions): Promise<WriterOptions> {
  const every = say ? table.columns : await table.everyColumn();
  const columns = [...(every ?? table.columns).map((column) => merger.nameOf(column)), ...judge.columns];
  return { columns, rest: every ? undefined : { column: 'other_keys', holds: (name) => !merger.isResult(name) } };
}

async function writeScores(table: Table, judge: Judge, options: ScoreOptions): Promise<void> {
  const mapping = findMapping(table, options);
  const mapper = new Mapper(mapping, { tabular: table.tabular });
  const merger = new Merger(judge.columns);
  const headerClashes = table.columns.some((column) => merger.nameOf(column) !== column);
  const writer = await openWriter(
    options.format,
    options.format === 'csv' ? await csvLayoutOf(table, merger, judge, options) : {},
  );
  const idColumn = table.columns.find((column) => column === mapping.id);
  const progress = new Progress(table);
  const warn = (message: string): void => {
    progress.erase();
    console.error(printable(`${table.name}: ${message}`));
  };
  let scored = 0;
  let refused = 0;
  const batches = inFlight(table.batches, (batch) => scoreBatch(batch, mapper, judge, Boolean(options.text)));
  for await (const { inputs, wordings, results, rejected } of batches) {
    for (const row of rejected.sort((one, other) => one.line - other.line)) warn(`${placeOf(row)}: ${row.reason}`);
    const records = inputs.map((input, at) => {
      if (writer.format !== 'table') return merger.merge(input, results[at]!, headerClashes || merger.clashes(input));
      const { title, text } = wordings[at]!;
      return { ...(idColumn && { id: cellText(input, idColumn) }), ...judge.brief(results[at]!), text: title ?? text };
    });
    if (process.stdout.isTTY) progress.erase();
    await writer.write(records);
    progress.add(records.length);
    scored += records.length;
    refused += rejected.length;
  }
  progress.erase();
  await writer.write([]);
  const guess = table.guessedEncoding();
  if (guess) warn(guessNotice(guess));
  if (scored === 0 && refused > 0) throw new UserError(printable(`${table.name}: no record could be read`));
  if (scored === 0) warn('there are no posts in it');
}

export async function scoreFile(file: string | undefined, options: ScoreOptions): Promise<void> {
  const { engine, model, newsModel, explain } = options;
  // The model loads while the file's first rows are read.
  const [table, judge] = await Promise.all([
    openInput(file, options),
    openJudge({ engine, modelDir: model, newsModel, explain }),
  ]);
  try {
    await writeScores(table, judge, options);
  } finally {
    await judge.close();
  }
}
