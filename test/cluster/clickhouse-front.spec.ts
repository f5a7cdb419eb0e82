import { createClient } from '@clickhouse/client';
import { startClickHouse } from '../support/clickhouse-front.js';

let store, client;
const connect = (options) =>
  createClient({
    url: store.env.MOODWIRE_CLICKHOUSE,
    username: store.env.MOODWIRE_CLICKHOUSE_USER,
    password: store.env.MOODWIRE_CLICKHOUSE_PASSWORD,
    use_multipart_params_auto: true,
    log: { level: 127 },
    ...options,
  });
const firstRow = async (query, options, via = client) =>
  (await (await via.query({ query, format: 'JSONEachRow', ...options })).json())[0];

beforeAll(async () => {
  store = await startClickHouse();
  client = connect();
});
afterAll(async () => {
  await client?.close();
  await store?.remove();
});

it('binds short and long parameters unchanged, side by side', async () => {
  const awkward = "it's a \\ and a\ttab,\n💓";
  const sent = [1, 2, 2000].map((times) => ({ text: awkward.repeat(times), list: [awkward, String(times)] }));
  const query = 'SELECT {text:String} AS text, {list:Array(String)} AS list';
  expect(await Promise.all(sent.map((query_params) => firstRow(query, { query_params })))).toEqual(sent);
});

it("keeps one request's settings and database from the next", async () => {
  const query = "SELECT toString(getSetting('max_block_size')) AS size, currentDatabase() AS name";
  const other = connect({ database: 'system', clickhouse_settings: { max_block_size: '77' } });
  expect(await firstRow(query, {}, other)).toEqual({ size: '77', name: 'system' });
  expect(await firstRow(query)).toEqual({ size: expect.not.stringMatching(/^77$/), name: 'default' });
  await other.close();
});

it("reports the engine's errors as a server does", async () => {
  await expect(firstRow('SELECT * FROM nowhere')).rejects.toMatchObject({ type: 'UNKNOWN_TABLE' });
});
