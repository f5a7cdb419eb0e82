import { readdirSync, readFileSync } from 'node:fs';
import { packagePath } from '#platform/package-path';
import { UserError } from '#platform/user-error';
import type { Database } from './database.js';

const FOLDER = packagePath('libs/store/migrations');

/**
 * What `$durable` stands for in a migration. Inserts and merges are synced, so an acknowledged row survives a power
 * cut, and the parts that a merge replaced can go soon.
 */
const DURABLE = `fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1,
  old_parts_lifetime = 5, cleanup_delay_period = 5, max_cleanup_delay_period = 15, cleanup_delay_period_random_add = 2`;

export async function pendingMigrations(database: Database): Promise<string[]> {
  const known = readdirSync(FOLDER).sort();
  const [table] = await database.query<{ result: number }>('EXISTS TABLE migrations');
  const rows = table?.result ? await database.query<{ name: string }>('SELECT name FROM migrations') : [];
  const applied = rows.map(({ name }) => name);
  const unknown = applied.find((name) => !known.includes(name));
  if (unknown) throw new UserError(`the store was written by a newer Moodwire (it has ${unknown}); upgrade to open it`);
  return known.filter((name) => !applied.includes(name));
}

/** A migration that was cut short runs again from its start, so each statement must bear repeating. */
export async function migrate(database: Database): Promise<void> {
  await database.command(
    `CREATE TABLE IF NOT EXISTS migrations (name String) ENGINE = ReplacingMergeTree ORDER BY name SETTINGS ${DURABLE}`,
  );
  for (const name of await pendingMigrations(database)) {
    const sql = readFileSync(`${FOLDER}/${name}`, 'utf8')
      .replace(/^--.*$/gm, '')
      .replaceAll('$durable', DURABLE);
    for (const statement of sql.split(/;\s*$/m)) {
      if (statement.trim()) await database.command(statement);
    }
    await database.insert('migrations', [{ name }]);
  }
}
