import { loadSettings } from '#platform/settings/load-settings';
import { UserError } from '#platform/user-error';
import { readBackup } from '#store/backup/backup-file';
import { holdsData, restore } from '#store/backup/restore';
import { FORMAT } from '#store/format';
import { checkFolderFormat, storeFolderOf } from '#store/store-folder';
import { claimFolder, failPlainly, openDatabase } from '../serve/open-store.js';
import { placeOf, reportContents } from './report.js';

export interface RestoreOptions {
  data?: string;
  clickhouse?: string;
  config?: string;
  check?: boolean;
}

export async function restoreStore(file: string, { check, ...flags }: RestoreOptions): Promise<void> {
  // Read through first, so that a bad file is refused before anything is made.
  const contents = await readBackup(file);
  if (check) return reportContents(`${file} is whole`, contents);

  const settings = loadSettings(flags, process.env);
  const elsewhere = settings.clickhouse ? 'name another with MOODWIRE_CLICKHOUSE_DATABASE' : 'name another with --data';
  const taken = new UserError(
    `${placeOf(settings)} holds data, and a restore overwrites none; remove it, or ${elsewhere}`,
  );
  // Claiming an earlier release's folder would stamp it with this one's format.
  if (!settings.clickhouse && ![0, FORMAT].includes(checkFolderFormat(storeFolderOf(settings)))) throw taken;
  const database = await openDatabase(settings, claimFolder(settings));
  try {
    if (await holdsData(database)) throw taken;
    await restore(database, file, contents.format);
  } catch (error) {
    failPlainly(error);
  } finally {
    await database.close();
  }
  reportContents(`Restored into ${placeOf(settings)}`, contents);
}
