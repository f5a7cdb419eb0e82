import {
  type ClickHouseClient,
  type ClickHouseClientConfigOptions,
  ClickHouseLogLevel,
  createClient,
} from '@clickhouse/client';
import { drainPending } from 'chdb';
import { createChdbConnection } from 'chdb/connection';
import { mkdirSync } from 'node:fs';
import { messageOf, UserError } from '#platform/user-error';
import { Database, type Lane, type Request, SESSION_SETTINGS } from './database.js';
import { Pool } from './pool.js';
import { withValuesWritten } from './written-values.js';

/** Queries run on Node's four pool threads, and these leave one for the writer and the recounter. */
const SHARED_CONNECTIONS = 3;
/** However long the searches, a connection is left for the figures. */
const SEARCHES_AT_ONCE = SHARED_CONNECTIONS - 1;
/** That cache keeps its entries for parts that are long gone, so memory would grow for days. */
const SETTINGS = { ...SESSION_SETTINGS, use_query_condition_cache: 0 };

function connect(path: string): ClickHouseClient {
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 });
    // chDB declares the same interface through another copy of the client's types.
    const connection = createChdbConnection({ path }) as unknown as ClickHouseClientConfigOptions['connection'];
    return createClient({ connection, log: { level: ClickHouseLogLevel.OFF } });
  } catch (error) {
    throw new UserError(`cannot open the data folder ${path}: ${messageOf(error)}`);
  }
}

/** chDB, ClickHouse's own engine, inside this process. */
export class EmbeddedDatabase extends Database {
  private readonly pools: Record<Lane, Pool<ClickHouseClient>>;
  private readonly searchTurns = new Pool(Array.from({ length: SEARCHES_AT_ONCE }, (_, turn) => turn));

  private constructor(private readonly clients: ClickHouseClient[]) {
    super();
    const shared = new Pool(clients.slice(3));
    this.pools = {
      // Marks are stored beside the writer's other inserts.
      writer: new Pool(clients.slice(0, 2)),
      recounter: new Pool(clients.slice(2, 3)),
      search: shared,
      other: shared,
    };
  }

  static async open(path: string): Promise<EmbeddedDatabase> {
    const clients = Array.from({ length: 3 + SHARED_CONNECTIONS }, () => connect(path));
    const settings = Object.entries(SETTINGS).map(([name, value]) => `${name} = '${value}'`);
    for (const client of clients) {
      await client.command({ query: 'CREATE DATABASE IF NOT EXISTS moodwire ENGINE = Atomic' });
      await client.command({ query: 'USE moodwire' });
      await client.command({ query: `SET ${settings.join(', ')}` });
    }
    return new EmbeddedDatabase(clients);
  }

  async close(): Promise<void> {
    await drainPending();
    await Promise.all(this.clients.map((client) => client.close()));
  }

  /** chDB would run queries with bound values one at a time, so that a long search held up the recount of monitors. */
  protected override prepare({ query, query_params = {} }: Request): Request {
    return { query: withValuesWritten(query, query_params) };
  }

  protected withClient<Result>(lane: Lane, use: (client: ClickHouseClient) => Promise<Result>): Promise<Result> {
    const run = (): Promise<Result> => this.pools[lane].lend(use);
    return lane === 'search' ? this.searchTurns.lend(run) : run();
  }
}
