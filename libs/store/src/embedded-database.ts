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
import { Database, type Lane, SESSION_SETTINGS } from './database.js';

/** One for each of Node's pool threads, on which queries run. */
const CONNECTIONS = 4;

function connect(path: string): ClickHouseClient {
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 });
    // chDB declares the same interface through another copy of the client's types.
    const connection = createChdbConnection({ path }) as unknown as ClickHouseClientConfigOptions['connection'];
    return createClient({ connection, log: { level: ClickHouseLogLevel.OFF } });
  } catch (error) {
    throw new UserError(`cannot open the data folder ${path}; is another server using it? (${messageOf(error)})`);
  }
}

/** Lends each of its connections to one query at a time. */
class Pool {
  private readonly waiting: ((client: ClickHouseClient) => void)[] = [];

  constructor(private readonly idle: ClickHouseClient[]) {}

  async lend<Result>(use: (client: ClickHouseClient) => Promise<Result>): Promise<Result> {
    const client = this.idle.pop() ?? (await new Promise<ClickHouseClient>((resolve) => this.waiting.push(resolve)));
    try {
      return await use(client);
    } finally {
      const next = this.waiting.shift();
      if (next) next(client);
      else this.idle.push(client);
    }
  }
}

/** chDB, ClickHouse's own engine, inside this process. */
export class EmbeddedDatabase extends Database {
  private readonly pools: Record<Lane, Pool>;

  private constructor(private readonly clients: ClickHouseClient[]) {
    super();
    // chDB runs bound queries one at a time, so searches that wait must not sit on the writer's connections.
    this.pools = {
      insert: new Pool(clients.slice(0, 1)),
      bound: new Pool(clients.slice(1, 2)),
      plain: new Pool(clients.slice(2)),
    };
  }

  static async open(path: string): Promise<EmbeddedDatabase> {
    const clients = Array.from({ length: CONNECTIONS }, () => connect(path));
    const settings = Object.entries(SESSION_SETTINGS).map(([name, value]) => `${name} = '${value}'`);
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

  protected withClient<Result>(lane: Lane, use: (client: ClickHouseClient) => Promise<Result>): Promise<Result> {
    return this.pools[lane].lend(use);
  }
}
