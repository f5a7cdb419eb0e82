import { existsSync, rmSync } from 'node:fs';
import { open, rename, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { loadSettings } from '#platform/settings/load-settings';
import type { Settings } from '#platform/settings/settings';
import { messageOf, UserError } from '#platform/user-error';
import { type BackupContents, encodeBackup, readBackup } from '#store/backup/backup-file';
import { storePages } from '#store/backup/store-pages';
import { FORMAT } from '#store/format';
import { formatOf } from '#store/migrations';
import { checkFolderFormat, holderOf, storeFolderOf } from '#store/store-folder';
import { ServerClient } from '../files/server-client.js';
import { claimFolder, failPlainly, openDatabase } from '../serve/open-store.js';
import { placeOf, reportContents } from './report.js';

export interface BackupOptions {
  data?: string;
  url?: string;
  clickhouse?: string;
  config?: string;
  force?: boolean;
}

type Bytes = AsyncIterable<Uint8Array>;

function checkCurrent(format: number, settings: Settings): void {
  if (format === 0) throw new UserError(`there is no store in ${placeOf(settings)}; name it as for moodwire serve`);
  if (format === FORMAT) return;
  throw new UserError(
    `the store in ${placeOf(settings)} is in format ${format}; back it up with the release that wrote it, or upgrade it with moodwire serve`,
  );
}

/** Through the server that holds the data folder, if one does. */
async function* storeBytes(settings: Settings): Bytes {
  if (!settings.clickhouse) {
    const folder = storeFolderOf(settings);
    const url = holderOf(folder)?.url;
    const token = process.env.MOODWIRE_TOKEN?.trim() || settings.analystTokens[0];
    if (url) return yield* new ServerClient(url, token).download('backup');
    checkCurrent(checkFolderFormat(folder), settings);
  }
  const database = await openDatabase(settings, claimFolder(settings));
  const pages = storePages(database);
  try {
    checkCurrent(await formatOf(database), settings);
    yield* encodeBackup(pages);
  } finally {
    // A page may still be being read, and the engine crashes if the process exits during a query.
    await pages.return();
    await database.close();
  }
}

async function sync(path: string): Promise<void> {
  const handle = await open(path);
  await handle.sync().finally(() => handle.close());
}

/** The file gets its name only once it is on the disk and has been read back whole. */
async function save(bytes: Bytes, file: string): Promise<BackupContents> {
  const draft = `${file}.${process.pid}.partial`;
  const discard = (): void => rmSync(draft, { force: true });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.once(signal, () => {
      discard();
      process.kill(process.pid, signal);
    });
  }
  try {
    await writeFile(draft, bytes, { flag: 'wx', mode: 0o600 });
    await sync(draft);
    const contents = await readBackup(draft, { name: 'what the server sent' });
    await rename(draft, file);
    await sync(dirname(file));
    return contents;
  } finally {
    discard();
  }
}

export async function backUp(file: string, { url, force, ...flags }: BackupOptions): Promise<void> {
  if (file === '-') throw new UserError('name a file; for a stream, ask a server for GET /api/v1/backup');
  if (url && (flags.data ?? flags.clickhouse)) throw new UserError('give one of --url, --data and --clickhouse');
  if (existsSync(file) && !force)
    throw new UserError(`${file} exists; choose another name, or replace it with --force`);
  if (!existsSync(dirname(file))) throw new UserError(`there is no folder ${dirname(file)}`);
  const bytes = url ? new ServerClient(url).download('backup') : storeBytes(loadSettings(flags, process.env));
  const contents = await save(bytes, file).catch((error: NodeJS.ErrnoException) => {
    if (error.syscall) throw new UserError(`cannot write ${file}: ${messageOf(error)}`);
    return failPlainly(error);
  });
  reportContents(`Wrote ${file}`, contents);
}
