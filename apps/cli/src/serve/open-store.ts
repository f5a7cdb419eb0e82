import type { Settings } from '#platform/settings/settings';
import { UserError } from '#platform/user-error';
import { type Database, StoreError } from '#store/database';
import { isDiskFull } from '#store/disk';
import { ClaimedFolder, storeFolderOf } from '#store/store-folder';

/** None where the store is a ClickHouse server. */
export function claimFolder(settings: Settings): ClaimedFolder | undefined {
  return settings.clickhouse ? undefined : new ClaimedFolder(storeFolderOf(settings));
}

export async function openDatabase(settings: Settings, folder: ClaimedFolder | undefined): Promise<Database> {
  if (folder) return (await import('#store/embedded-database')).EmbeddedDatabase.open(folder.path);
  return (await import('#store/server-database')).ServerDatabase.open(settings);
}

/** For a command, which does not try again: a failure of the store ends it with one line. */
export function failPlainly(error: unknown): never {
  if (isDiskFull(error)) throw new UserError('the disk is full; make room, and run the command again');
  throw error instanceof StoreError ? new UserError(error.message) : error;
}
