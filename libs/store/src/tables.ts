import type { Database } from './database.js';

export const OF_DELETED_ACCOUNT = `(source, author) IN (SELECT source, author FROM accounts FINAL WHERE state = 'deleted')`;

/** What backups, the purge and retention must know of a table. Conditions are SQL on its rows. */
export interface TablePolicy {
  /** Left out of backups, because a restore makes it anew. */
  rebuilt?: true;
  /** The column from which retention counts. Every table that holds text of posts has one. */
  arrival?: string;
  /** Rows that hold the text of something deleted, and that no later version hides. */
  deletedText?: string;
}

/**
 * Every table, in the order of a backup. Writes go on while one is made, so what claims or names posts is read before
 * them, and what is written ahead of a post, or takes one away, is read after them.
 */
export const TABLES: Record<string, TablePolicy> = {
  state: {},
  source_reports: {},
  source_outages: {},
  record_events: {},
  corrections: {},
  incidents: {},
  incident_answers: {},
  deliveries: {},
  // A summary quotes the values that were rejected.
  import_log: { arrival: 'started_at' },
  posts: {
    arrival: 'received_at',
    deletedText: `NOT deleted AND ${OF_DELETED_ACCOUNT}`,
  },
  post_times: {},
  sightings: {},
  undone_imports: {},
  accounts: {},
  dead_letters: {
    arrival: 'received_at',
    deletedText: `post_key IN (SELECT key FROM posts WHERE deleted AND (time, key) IN (
      SELECT time, key FROM post_times WHERE key IN (SELECT post_key FROM dead_letters)))`,
  },
  rollups: { rebuilt: true },
  marks: { rebuilt: true },
  migrations: { rebuilt: true },
};

/** An empty table that exists from the start of a restore to its end. */
export const UNFINISHED_RESTORE = 'unfinished_restore';

export interface TableShape {
  name: string;
  engine: string;
  sortingKey: string;
  rows: number | null;
}

/** The tables and views that the store has, by name. */
export async function tablesIn(database: Database): Promise<Map<string, TableShape>> {
  const tables = await database.query<TableShape>(
    `SELECT name, engine, sorting_key AS sortingKey, total_rows AS rows FROM system.tables
     WHERE database = currentDatabase()`,
  );
  return new Map(tables.map((table) => [table.name, table]));
}
