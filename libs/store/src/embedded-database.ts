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
import { Database, SESSION_SETTINGS } from './database.js';

/** A connection runs one query at a time, on one of Node's four pool threads. */
const CONNECTIONS = 3;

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

/** chDB, ClickHouse's own engine, inside this process. */
export class EmbeddedDatabase extends Database {
  private readonly idle: ClickHouseClient[];
  private readonly waiting: ((client: ClickHouseClient) => void)[] = [];

  private constructor(private readonly clients: ClickHouseClient[]) {
    super();
    this.idle = [...clients];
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

  protected async withClient<Result>(use: (client: ClickHouseClient) => Promise<Result>): Promise<Result> {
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
