import { hash } from 'node:crypto';
import { statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import type { ImportList, ImportSummary, IntakeResult, ReadOptions, UndoResult } from '#contracts/intake';
import { guessNotice } from '#formats/bytes/text';
import { eachInFlight } from '#formats/in-flight';
import { inDigits } from '#formats/limits';
import { printable } from '#formats/printable';
import { openPosts, type PostBatch, type PostFile } from '#formats/posts/read-posts';
import { placeOf } from '#formats/rows/row';
import { openWriter } from '#formats/writer';
import { UserError } from '#platform/user-error';
import { Progress } from './progress.js';
import { report } from './report.js';
import { type ServerClient, ServerGoneError } from './server-client.js';

const SHOWN_REJECTIONS = 20;

function signatureOf(path: string, options: ReadOptions): string | undefined {
  if (path === '-') return undefined;
  const { size, mtimeMs } = statSync(path);
  return hash('sha256', JSON.stringify([resolve(path), size, mtimeMs, Object.entries(options).sort()]));
}

function describeLayout({ table, mapping }: PostFile): string {
  const parts = (['text', 'title', 'id', 'time', 'author'] as const)
    .filter((part) => table.columns.includes(mapping[part]!))
    .map((part) => `${part} from "${mapping[part]}"`);
  return printable(`${table.name}: ${[table.format, ...parts].join(', ')}`);
}

function describeSummary(summary: ImportSummary): string {
  const { id, read, alreadyThere, rejected, skipped, deleted, rejections, timezone, encoding } = summary;
  const counts = Object.entries({ read, new: summary.new, 'already there': alreadyThere, rejected })
    .concat(Object.entries({ 'without a post': skipped, deleted }).filter(([, count]) => count > 0))
    .map(([what, count]) => `${inDigits(count)} ${what}`);
  return [
    `${summary.name}: ${counts.join(', ')}`,
    ...rejections.slice(0, SHOWN_REJECTIONS).map((rejection) => `  ${placeOf(rejection)}: ${rejection.reason}`),
    ...(rejected > SHOWN_REJECTIONS
      ? [`  and ${inDigits(rejected - SHOWN_REJECTIONS)} more: moodwire dead-letters`]
      : []),
    ...(timezone ? [`Times without a zone were read as ${timezone} (see --timezone).`] : []),
    ...(encoding ? [guessNotice(encoding)] : []),
    `To take it back: moodwire import --undo ${id}`,
  ]
    .map(printable)
    .join('\n');
}

async function sendBatch(server: ServerClient, id: string, { events, rejected }: PostBatch): Promise<void> {
  if (rejected.length > 0) await server.call('POST', `imports/${id}/rejections`, rejected);
  if (events.length === 0) return;
  const records = events.map((event) => (event.type === 'post' ? event.post : event));
  const [refused] = (await server.call<IntakeResult>('POST', `imports/${id}/posts`, records)).rejected;
  if (refused) throw new UserError(printable(`the server refused a post that was read as good: ${refused.reason}`));
}

export async function importFile(server: ServerClient, path: string, options: ReadOptions): Promise<void> {
  const file = await openPosts(path, options);
  const { table, tally, batches } = file;
  const started = await server.call<ImportSummary>('POST', 'imports/start', {
    name: path === '-' ? table.name : basename(resolve(path)) || path,
    signature: signatureOf(path, options),
  });
  console.error(describeLayout(file));
  if (started.new > 0)
    console.error(`Continuing import ${started.id}, which had stored ${inDigits(started.new)} posts.`);
  const progress = new Progress(table);
  try {
    await eachInFlight(batches, async (batch) => {
      await sendBatch(server, started.id, batch);
      progress.add(batch.events.length + batch.rejected.length);
    });
    const summary = await server.call<ImportSummary>('POST', `imports/${started.id}/finish`, tally);
    progress.erase();
    report(describeSummary(summary), summary);
    if (summary.rejected === summary.read) process.exitCode = 1;
  } catch (error) {
    progress.erase();
    if (!(error instanceof UserError)) throw error;
    const next =
      error instanceof ServerGoneError ? 'run the same command again to finish it' : 'what it sent is stored';
    throw new UserError(`${error.message}\nImport ${started.id} is unfinished: ${next}.`);
  }
}

export async function listImports(server: ServerClient): Promise<void> {
  const { imports } = await server.call<ImportList>('GET', 'imports');
  const columns = ['id', 'startedAt', 'state', 'read', 'new', 'alreadyThere', 'rejected', 'name'];
  await (await openWriter(undefined, { columns })).write(imports);
}

export async function undoImport(server: ServerClient, id: string): Promise<void> {
  const result = await server.call<UndoResult>('DELETE', `imports/${encodeURIComponent(id)}`);
  report(`Removed ${inDigits(result.removed)} posts.`, result);
}
