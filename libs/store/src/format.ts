import { readdirSync } from 'node:fs';
import { packagePath } from '#platform/package-path';
import { UserError } from '#platform/user-error';

const FOLDER = packagePath('libs/store/migrations');

/** The first brings a store to format 1, and so on. */
export const MIGRATION_FILES = readdirSync(FOLDER)
  .filter((name) => /^\d+-.*\.sql$/.test(name))
  .sort()
  .map((name) => `${FOLDER}/${name}`);

/** The format of the stores and backups that this release writes. */
export const FORMAT = MIGRATION_FILES.length;

export function refuseNewerFormat(format: number, subject: string): void {
  if (format <= FORMAT) return;
  throw new UserError(
    `${subject} is in format ${format}, from a newer Moodwire; this one reads up to ${FORMAT}, so upgrade to open it`,
  );
}
