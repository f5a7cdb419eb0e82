import { inDigits } from '#formats/limits';
import type { Settings } from '#platform/settings/settings';
import type { BackupContents } from '#store/backup/backup-file';
import { storeFolderOf } from '#store/store-folder';
import { report } from '../files/report.js';

export function placeOf(settings: Settings): string {
  const { clickhouse, clickhouseDatabase } = settings;
  return clickhouse ? `the database ${clickhouseDatabase} at ${clickhouse}` : storeFolderOf(settings);
}

export function reportContents(outcome: string, contents: BackupContents): void {
  report(`${outcome}: ${inDigits(contents.posts)} posts, as of ${contents.madeAt}.`, contents);
}
