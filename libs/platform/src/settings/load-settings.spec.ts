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
  expect(() => loadSettings({ config: configOf('prot: 80') }, {})).toThrow(/moodwire\.yaml: .*"prot"/);
});

it('names the line of a config file that cannot be parsed', () => {
  expect(() => loadSettings({ config: configOf('port: 80\nrole:\n\t- api\n') }, {})).toThrow(/, line 3: Tabs/);
});

it('never repeats a secret from a broken config file', () => {
  const config = configOf('port: 80\nclickhousePassword: "hunter2\n');
  expect(() => loadSettings({ config }, {})).toThrow(/^cannot read the config file (?!.*hunter2)/s);
});
