import { type ClickHouseClient, createClient } from '@clickhouse/client';
import { randomBytes } from 'node:crypto';
import { packagePath } from '#platform/package-path';
import { freePort, type Service, startService } from './service.js';

export interface Store extends Service {
  /** The variables that point `moodwire serve` at it, with a database of its own. */
  env: Record<string, string>;
  query<Row>(sql: string): Promise<Row[]>;
}

/**
 * Starts ClickHouse's engine behind an HTTP interface. With MOODWIRE_TEST_CLICKHOUSE=http://USER:PASSWORD@HOST:PORT it
 * starts a relay to that server in its place, so that a test can still take the store away.
 */
export async function startClickHouse(): Promise<Store> {
  const real = process.env.MOODWIRE_TEST_CLICKHOUSE;
  const target = new URL(real || `http://tester:${randomBytes(12).toString('hex')}@127.0.0.1`);
  const username = decodeURIComponent(target.username) || 'default';
  const password = decodeURIComponent(target.password);
  const database = `moodwire_test_${randomBytes(4).toString('hex')}`;
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;

  const script = (name: string): string => packagePath(`dist/test/support/clickhouse-front-${name}.js`);
  const service = await startService({
    command: (folder) => [
      process.execPath,
      script(real ? 'relay' : 'server'),
      String(port),
      real ? target.origin : folder,
    ],
    env: { FRONT_CREDENTIALS: `${username}:${password}` },
    answers: async () => (await fetch(`${url}/ping`)).text(),
  });
  const connect = (name: string): ClickHouseClient =>
    createClient({ url, username, password, database: name, keep_alive: { enabled: false } });
  return {
    ...service,
    env: {
      MOODWIRE_CLICKHOUSE: url,
      MOODWIRE_CLICKHOUSE_DATABASE: database,
      MOODWIRE_CLICKHOUSE_USER: username,
      MOODWIRE_CLICKHOUSE_PASSWORD: password,
    },
    async query<Row>(query: string) {
      const clickhouse_settings = { output_format_json_quote_64bit_integers: 0 } as const;
      return (await connect(database).query({ query, format: 'JSONEachRow', clickhouse_settings })).json<Row>();
    },
    async remove() {
      try {
        if (real) await connect('default').command({ query: `DROP DATABASE IF EXISTS ${database}` });
      } finally {
        await service.remove();
      }
    },
  };
}
