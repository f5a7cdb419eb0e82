import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadSettings } from './load-settings.js';

const folder = mkdtempSync(join(tmpdir(), 'moodwire-settings-'));
afterAll(() => rmSync(folder, { recursive: true }));

function configOf(text) {
  const path = join(folder, 'moodwire.yaml');
  writeFileSync(path, text);
  return path;
}

it('prefers a flag to a variable, and a variable to the config file', () => {
  const config = configOf('\ufeffport: 1\r\nengine: cpu\r\nrole: [api, writer]\r\nlogLevel: warn\r\n');
  const settings = loadSettings({ config, port: '3' }, { MOODWIRE_PORT: '2', MOODWIRE_LOG_LEVEL: 'error' });
  expect(settings).toMatchObject({
    port: 3,
    logLevel: 'error',
    engine: 'cpu',
    role: ['api', 'writer'],
    host: '127.0.0.1',
  });
});

it('names a bad value the way it was given', () => {
  expect(() => loadSettings({ port: 'soon' }, {})).toThrow(/^--port: /);
  expect(() => loadSettings({}, { MOODWIRE_LOG_LEVEL: 'loud' })).toThrow(/^MOODWIRE_LOG_LEVEL: /);
  expect(() => loadSettings({ config: configOf('engine: steam') }, {})).toThrow(/^engine in .*moodwire\.yaml: /);
  expect(() => loadSettings({ config: configOf('port:') }, {})).toThrow(/^port in .*moodwire\.yaml has no value/);
});

it.each([
  ['prot', 'port'],
  ['log_level', 'logLevel'],
  ['news-model', 'newsModel'],
  ['MOODWIRE_KAFKA', 'kafka'],
  ['sources', 'source'],
  ['dataDir', 'data'],
])('takes the config key %s for %s', (given, meant) => {
  const config = configOf(`${given}: 1`);
  expect(() => loadSettings({ config }, {})).toThrow(`${given} in ${config} is not a setting; did you mean ${meant}?`);
});

it.each([
  ['MOODWIRE_ANALYST_TOKEN', 'did you mean MOODWIRE_ANALYST_TOKENS?'],
  ['MOODWIRE_KAFKA_BROKERS', 'did you mean MOODWIRE_KAFKA?'],
  ['MOODWIRE_CLICKHOUSE_PASWORD', 'did you mean MOODWIRE_CLICKHOUSE_PASSWORD?'],
  ['MOODWIRE_CONFG', 'did you mean MOODWIRE_CONFIG?'],
  ['MOODWIRE_WEATHER', 'docs/settings.md lists them.'],
])('refuses %s, and keeps its value to itself', (name, advice) => {
  expect(() => loadSettings({}, { [name]: 'hunter2' })).toThrow(new Error(`${name} is not a setting; ${advice}`));
});

it("leaves alone other commands' variables, and those that Kubernetes sets for a Service", () => {
  const env = {
    MOODWIRE_TOKEN: 'one',
    MOODWIRE_TEST_SEED: '1',
    MOODWIRE_API_SERVICE_HOST: '10.0.0.1',
    MOODWIRE_API_PORT: 'tcp://10.0.0.1:80',
    MOODWIRE_API_PORT_80_TCP_ADDR: '10.0.0.1',
  };
  expect(loadSettings({}, env)).toEqual(loadSettings({}, {}));
});

it('names the line of a config file that cannot be parsed', () => {
  expect(() => loadSettings({ config: configOf('port: 80\nrole:\n\t- api\n') }, {})).toThrow(
    /: line 3: tab as indent$/,
  );
});

it.each(['"hunter2', '!hunter2', '*hunter2', '|hunter2'])('never repeats the badly quoted secret %s', (secret) => {
  const config = configOf(`port: 80\nclickhousePassword: ${secret}\n`);
  expect(() => loadSettings({ config }, {})).toThrow(/^cannot read the config file (?!.*hunter2).*needs quotes/s);
});
