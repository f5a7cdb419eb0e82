import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '#platform/package-path';
import { describeWithKafka, STARTUP_MS } from './cluster/needs.js';
import { startCluster } from './support/cluster.js';
import { Scratch } from './support/labelled-texts.js';
import { runCli, startServer } from './support/server.js';
import { freePort } from './support/service.js';

const TINY_MODEL = packagePath('test/fixtures/model-format-1');
const SECRET = 'hunter2-hunter2-hunter2';

const scratch = new Scratch();
afterAll(() => scratch.remove());

async function doctor(args, env) {
  const { code, stdout, stderr } = await runCli(['doctor', '--port', '0', ...args], { env });
  expect(stderr).toBe('');
  expect(stdout).not.toContain(SECRET);
  const lines = stdout.trimEnd().split('\n');
  const checks = Object.fromEntries(
    lines.map((line) => [line.slice(6, 19).trim(), `${line.slice(0, 6).trim()}: ${line.slice(19)}`]),
  );
  return { code, checks };
}

const like = (pattern) => expect.stringMatching(pattern);

function modelWith(name, damage) {
  const folder = scratch.path(name);
  cpSync(TINY_MODEL, folder, { recursive: true });
  damage((prefix) =>
    join(
      folder,
      readdirSync(folder).find((file) => file.startsWith(prefix)),
    ),
  );
  return folder;
}

const damaged = modelWith('damaged', (fileOf) => truncateSync(fileOf('weights'), 100));
const newer = modelWith('newer', (fileOf) => {
  for (const file of ['manifest', 'news']) writeFileSync(fileOf(file), '{"formatVersion": 99}');
});

it('passes a new installation, and makes no folder', async () => {
  const data = scratch.path('new/data');
  const { code, checks } = await doctor(['--data', data], { MOODWIRE_ANALYST_TOKENS: SECRET });
  expect(checks).toEqual({
    settings: like(/^ok/),
    address: like(/^ok/),
    model: like(/^ok: .*format 1/),
    engine: like(/^ok: cpu/),
    'news model': like(/^ok/),
    store: like(/^ok/),
    'data folder': like(/^ok: .*first start/),
    disk: like(/^ok: [\d,]+ MB free/),
  });
  expect(code).toBe(0);
  expect(existsSync(scratch.path('new'))).toBe(false);
});

it('reports every failure in one run, each with its remedy', async () => {
  const data = scratch.file('a-file', '');
  const args = ['--host', '0.0.0.0', '--model', damaged, '--news-model', join(newer, 'news.json'), '--data', data];
  expect(await doctor(args)).toMatchObject({
    code: 1,
    checks: {
      settings: like(/^FAIL: .*MOODWIRE_ANALYST_TOKENS/),
      model: like(/^FAIL: .*checksum.*train it again/),
      engine: like(/^skip/),
      'news model': like(/^FAIL: .*newer Moodwire.*Upgrade/),
      'data folder': like(/^FAIL: .*not a directory.*--data/),
      disk: like(/^skip/),
    },
  });
});

it("refuses a newer release's store, and leaves it as it is", async () => {
  mkdirSync(scratch.path('later/store'), { recursive: true });
  const marker = scratch.file('later/store/moodwire.format', '999\n');
  const { mtimeMs } = statSync(scratch.path('later/store'));
  const { checks } = await doctor(['--data', scratch.path('later'), '--model', TINY_MODEL]);
  expect(checks['data folder']).toMatch(/^FAIL: .*format 999.*upgrade/);
  expect([readFileSync(marker, 'utf8'), statSync(scratch.path('later/store')).mtimeMs]).toEqual(['999\n', mtimeMs]);
});

it('stops at a misspelt setting', async () => {
  expect(await doctor([], { MOODWIRE_X_TOKN: SECRET })).toEqual({
    code: 1,
    checks: { settings: 'FAIL: MOODWIRE_X_TOKN is not a setting; did you mean MOODWIRE_X_TOKEN?' },
  });
});

describe('beside a running server', () => {
  let server, port;
  beforeAll(async () => {
    server = await startServer();
    port = new URL(server.url).port;
  });
  afterAll(() => server.stop());

  it('finds its port and its folder in good hands', async () => {
    expect(await doctor(['--port', port, '--data', server.dataDir])).toMatchObject({
      code: 0,
      checks: {
        address: `ok: Moodwire is running at ${server.url}`,
        'data folder': like(/^ok: .*in use by the server/),
      },
    });
    expect((await server.call('POST', '/api/v1/posts', [{ text: 'Still here' }])).body.accepted).toBe(1);
  });

  it('finds the port taken for another folder, and a disk that is too full', async () => {
    const args = ['--port', port, '--data', scratch.path('other'), '--model', TINY_MODEL];
    expect(await doctor(args, { MOODWIRE_MIN_FREE_MB: '1000000000' })).toMatchObject({
      code: 1,
      checks: { address: like(/^FAIL: .*in use.*--port/), disk: like(/^FAIL: .*Make room/) },
    });
  });

  it.each([
    ['a port in use', () => ['--port', port], {}, /port \d+ .*in use.*--port/],
    ['a folder in use', () => ['--data', server.dataDir], {}, /in use by another server.*--data/],
    ['a misspelt flag', () => ['--prot', '1'], {}, /--prot.*--port\?/],
    ['a misspelt key', () => ['--config', scratch.file('config.yaml', 'egnine: cpu')], {}, /egnine .*engine\?/],
    ['a misspelt variable', () => [], { MOODWIRE_PROT: '1' }, /MOODWIRE_PROT .*MOODWIRE_PORT\?/],
    ['a damaged model', () => ['--model', damaged], {}, /checksum.*train it again/],
    ['a newer model', () => ['--model', newer], {}, /newer Moodwire.*format 99/],
  ])('serve ends with one line for %s', async (_, args, env, cause) => {
    const { code, stderr } = await runCli(['serve', '--port', '0', '--data', scratch.path('second'), ...args()], {
      env,
    });
    expect(stderr).toMatch(/^moodwire: .*\n$/);
    expect(stderr).toMatch(cause);
    expect(code).toBe(1);
  });
});

it('says what to try when Kafka and ClickHouse are away', async () => {
  const address = `127.0.0.1:${await freePort()}`;
  const args = ['--role', 'writer', '--kafka', address, '--clickhouse', `http://${address}`];
  expect(await doctor(args, { MOODWIRE_CLICKHOUSE_PASSWORD: SECRET })).toEqual({
    code: 1,
    checks: {
      settings: like(/^ok/),
      address: like(/^ok/),
      Kafka: like(/^FAIL: .*ECONNREFUSED.*Start it/),
      ClickHouse: like(/^FAIL: .*ECONNREFUSED.*Start it/),
    },
  });
});

describeWithKafka('doctor in a cluster', [], () => {
  let cluster;
  beforeAll(async () => (cluster = await startCluster({ MOODWIRE_KAFKA_PARTITIONS: '1' })), STARTUP_MS);
  afterAll(() => cluster.stop());

  const diagnose = (args, env) =>
    doctor(['--role', 'writer', '--kafka', cluster.broker.address, ...args], { ...cluster.store.env, ...env });

  it('names a wrong password and too many replicas', async () => {
    const { checks } = await diagnose([], { MOODWIRE_CLICKHOUSE_PASSWORD: SECRET, MOODWIRE_KAFKA_REPLICAS: '3' });
    expect(checks).toMatchObject({
      Kafka: like(/^FAIL: kafkaReplicas is 3/),
      ClickHouse: like(/^FAIL: .*clickhousePassword/),
    });
  });

  it('makes no topic or database, and passes before a start and after it', async () => {
    const untouched = { Kafka: like(/^ok: .*will make: [1-9]/), ClickHouse: like(/^ok: .*first start/) };
    expect(await diagnose([])).toMatchObject({ code: 0, checks: untouched });
    expect(await diagnose([])).toMatchObject({ code: 0, checks: untouched });

    const { url } = await cluster.serve('writer');
    expect(await diagnose(['--port', new URL(url).port])).toMatchObject({
      code: 0,
      checks: { address: like(/running at/), Kafka: like(/make: none/), ClickHouse: like(/^ok: .*format \d/) },
    });
  });
});
