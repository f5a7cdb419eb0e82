import { type ClickHouseClient, ClickHouseError, ClickHouseLogLevel, createClient } from '@clickhouse/client';
import { log } from '#platform/log';
import { pause } from '#platform/repeat';
import type { Settings } from '#platform/settings/settings';
import { messageOf, UserError } from '#platform/user-error';
import { Database, type Lane, SESSION_SETTINGS } from './database.js';

type ServerSettings = Pick<Settings, 'clickhouse' | 'clickhouseDatabase' | 'clickhouseUser' | 'clickhousePassword'>;

/** Long enough for a purge, which rewrites parts. */
const REQUEST_TIMEOUT_MS = 300_000;

function connect(settings: ServerSettings, database: string): ClickHouseClient {
  return createClient({
    url: settings.clickhouse,
    username: settings.clickhouseUser,
    password: settings.clickhousePassword,
    database,
    clickhouse_settings: SESSION_SETTINGS,
    request_timeout: REQUEST_TIMEOUT_MS,
    use_multipart_params_auto: true,
    log: { level: ClickHouseLogLevel.OFF },
  });
}

async function hasDatabase(client: ClickHouseClient, name: string): Promise<boolean> {
  const query = 'SELECT name FROM system.databases WHERE name = {name:String}';
  const found = await client.query({ query, query_params: { name }, format: 'JSONEachRow' });
  return (await found.json()).length > 0;
}

/** Asks first, so that a user who was given a database needs no right to create one. */
async function ensureDatabase(client: ClickHouseClient, name: string): Promise<void> {
  if (await hasDatabase(client, name)) return;
  await client.command({ query: 'CREATE DATABASE IF NOT EXISTS {name:Identifier}', query_params: { name } });
}

/** A ClickHouse server, over HTTP. */
export class ServerDatabase extends Database {
  private constructor(private readonly client: ClickHouseClient) {
    super();
  }

  /** Waits for a server that is not up yet; one that answers with a refusal is the operator's to mend. */
  static async open(settings: ServerSettings): Promise<ServerDatabase> {
    const client = connect(settings, 'default');
    for (;;) {
      try {
        await ensureDatabase(client, settings.clickhouseDatabase);
        await client.close();
        return new ServerDatabase(connect(settings, settings.clickhouseDatabase));
      } catch (error) {
        if (error instanceof ClickHouseError) throw new UserError(`ClickHouse refused: ${error.message}`);
        log.warn({ reason: messageOf(error) }, 'waiting for ClickHouse');
        await pause(2000);
      }
    }
  }

  /** Tries once, and makes no database where there is none. */
  static async find(settings: ServerSettings): Promise<ServerDatabase | undefined> {
    const client = connect(settings, 'default');
    const exists = await hasDatabase(client, settings.clickhouseDatabase).finally(() => client.close());
    return exists ? new ServerDatabase(connect(settings, settings.clickhouseDatabase)) : undefined;
  }

  async close(): Promise<void> {
    await this.client.close();
  }

  protected withClient<Result>(_lane: Lane, use: (client: ClickHouseClient) => Promise<Result>): Promise<Result> {
    return use(this.client);
  }
}
