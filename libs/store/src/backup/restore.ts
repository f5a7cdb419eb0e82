import { log } from '#platform/log';
import { messageOf, UserError } from '#platform/user-error';
import type { Database } from '../database.js';
import { ImportsRepository } from '../imports.repository.js';
import { MarksRepository } from '../marks.repository.js';
import { migrate, migratedNames } from '../migrations.js';
import { MonitorsRepository } from '../monitors.repository.js';
import { RecordsRepository } from '../records.repository.js';
import { RollupsRepository } from '../rollups.repository.js';
import { TABLES, tablesIn, UNFINISHED_RESTORE } from '../tables.js';
import { readBackup } from './backup-file.js';

const POSTS_PER_RECOUNT = 50_000;

/** A server that has only been started leaves rows in `state` and in the tables that are rebuilt. */
export async function holdsData(database: Database): Promise<boolean> {
  const tables = await tablesIn(database);
  if (tables.has(UNFINISHED_RESTORE)) return false;
  return [...tables.values()].some(({ name, rows }) => rows && name !== 'state' && !TABLES[name]?.rebuilt);
}

async function dropTables(database: Database): Promise<void> {
  for (const table of migratedNames().reverse()) await database.command(`DROP TABLE IF EXISTS ${table} SYNC`);
}

async function recountAll(database: Database, marks: MarksRepository): Promise<void> {
  const { tracked } = await new MonitorsRepository(new RecordsRepository(database), marks).catalogue();
  const runs = await database.query<{ minutes: number[] }>(
    `SELECT groupArray(minute) AS minutes FROM (
       SELECT toUInt32(toStartOfMinute(time)) AS minute, sum(count()) OVER (ORDER BY minute) AS reached
       FROM posts GROUP BY minute
     ) GROUP BY intDiv(reached, ${POSTS_PER_RECOUNT})`,
  );
  const rollups = new RollupsRepository(database);
  for (const { minutes } of runs) await rollups.recount(minutes, tracked, Date.now());
}

async function load(database: Database, path: string, format: number): Promise<void> {
  // Rows go into the tables of their own format, and the migrations bring them up to date.
  await migrate(database, format);
  const tables = await tablesIn(database);
  await readBackup(path, {
    async onPage({ table, rows }) {
      if (!tables.has(table)) throw new UserError(`${path} is damaged: it names a table that its format lacks`);
      await database.command(`INSERT INTO ${table} FORMAT JSONEachRow\n${rows.join('\n')}`);
    },
  });
  await migrate(database);
  const marks = new MarksRepository(database);
  // An import may have been undone while the backup was made.
  await new ImportsRepository(database, marks).removeUndone();
  await recountAll(database, marks);
}

/** Fills a store that holds no data from a backup in `format`. Until it is whole, no server will start on it. */
export async function restore(database: Database, path: string, format: number): Promise<void> {
  await database.command(
    `CREATE TABLE IF NOT EXISTS ${UNFINISHED_RESTORE} (nothing Bool) ENGINE = MergeTree ORDER BY ()`,
  );
  const finish = (): Promise<void> => database.command(`DROP TABLE ${UNFINISHED_RESTORE} SYNC`);
  try {
    await dropTables(database);
    await load(database, path, format);
  } catch (error) {
    await dropTables(database)
      .then(finish)
      .catch((cause: unknown) => log.warn({ reason: messageOf(cause) }, 'the next restore will clear this one away'));
    throw error;
  }
  await finish();
}
