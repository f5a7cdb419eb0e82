import { readFileSync } from 'node:fs';
import { UserError } from '#platform/user-error';
import type { Database } from './database.js';
import { FORMAT, MIGRATION_FILES, refuseNewerFormat } from './format.js';
import { tablesIn, UNFINISHED_RESTORE } from './tables.js';

/**
 * What `$durable` stands for in a migration. Inserts and merges are synced, so an acknowledged row survives a power
 * cut, and the parts that a merge replaced can go soon. They go in one thread: otherwise the engine starts over a
 * hundred for it, and keeps them.
 */
const DURABLE = `fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1,
  old_parts_lifetime = 5, cleanup_delay_period = 5, max_cleanup_delay_period = 15, cleanup_delay_period_random_add = 2,
  concurrent_part_removal_threshold = 1000000`;

/** The format that the store is in; 0 while it is empty. Refuses one that no server may use. */
export async function formatOf(database: Database): Promise<number> {
  if ((await tablesIn(database)).has(UNFINISHED_RESTORE))
    throw new UserError('a restore into this store has not finished; wait for it, or run moodwire restore again');
  return lastMigrationOf(database);
}

/** A migration that was cut short runs again from its start, so each statement must bear repeating. */
export async function migrate(database: Database, upTo = FORMAT): Promise<void> {
  await database.command(
    `CREATE TABLE IF NOT EXISTS migrations (format UInt32) ENGINE = ReplacingMergeTree ORDER BY format SETTINGS ${DURABLE}`,
  );
  for (let format = await lastMigrationOf(database); format < upTo; format++) {
    const sql = readFileSync(MIGRATION_FILES[format]!, 'utf8')
      .replace(/^--.*$/gm, '')
      .replaceAll('$durable', DURABLE);
    for (const statement of sql.split(/;\s*$/m)) {
      if (statement.trim()) await database.command(statement);
    }
    await database.insert('migrations', [{ format: format + 1 }]);
  }
}

/** Every table and view that a store of any format may have. */
export function migratedNames(): string[] {
  const sql = MIGRATION_FILES.map((file) => readFileSync(file, 'utf8')).join('\n');
  return ['migrations', ...Array.from(sql.matchAll(/^CREATE .*?IF NOT EXISTS (\w+)/gm), ([, name]) => name!)];
}

async function lastMigrationOf(database: Database): Promise<number> {
  if (!(await tablesIn(database)).has('migrations')) return 0;
  const [last] = await database.query<{ latest: number }>('SELECT max(format) AS latest FROM migrations');
  refuseNewerFormat(last!.latest, 'the store');
  return last!.latest;
}
