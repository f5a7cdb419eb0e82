import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { sourcesOf } from '#apps/ingest/src/sources/source-specs';
import { checkCombination } from '#apps/cli/src/serve/preflight';
import { Access } from '#platform/access/access';
import { packagePath } from '#platform/package-path';
import { loadSettings } from '#platform/settings/load-settings';
import { Scratch } from '../support/labelled-texts.js';
import { runCli, startServer } from '../support/server.js';
import { INVENTED_FILES } from './invented-files.js';
import { callsIn, PAGES, parsed } from './manual.js';

const USUAL_SERVER = 'http://127.0.0.1:4100';
const NPM_SCRIPTS = JSON.parse(readFileSync(packagePath('package.json'), 'utf8')).scripts;

/** Commands that are checked but not run, by what they would need. */
const NOT_RUN = {
  'a live source': /^(serve|doctor) .*(--source (?!file:)|MOODWIRE_SOURCE)/,
  'a cluster': /--(kafka|clickhouse)|MOODWIRE_(KAFKA|CLICKHOUSE)/,
  'another address': /--(host|url)|MOODWIRE_(HOST|\w+_URLS?)/,
  'the public corpora': /^(corpora download|reproduce|build-)/,
  'a GPU': /--engine gpu/,
  'an id that the reader copies': /--undo/,
};

const scratch = new Scratch();
const cwd = scratch.folder;
let server;
beforeAll(async () => {
  server = await startServer({ dataDir: scratch.path('.moodwire') });
  await server.call('POST', '/api/v1/monitors', { name: 'Orbit', query: 'orbit' });
});
afterAll(async () => {
  await server.stop();
  scratch.remove();
});

function inventFilesFor(args) {
  for (const [name, content] of Object.entries(INVENTED_FILES)) {
    if (args.some((arg) => arg.includes(name))) scratch.file(name, content);
  }
}

function checkSettings(command, env) {
  const { config: _, ...flags } = command.opts();
  const settings = loadSettings(flags, env);
  new Access(settings);
  sourcesOf(settings);
  checkCombination(settings);
}

/** What keeps an example to this test's own server, and short. */
function extraFlags(command) {
  if (command.opts().url === USUAL_SERVER) return ['--url', server.url];
  return { train: ['--epochs', '1'], doctor: ['--port', '0'] }[command.name()] ?? [];
}

async function moodwire(args, env) {
  const command = await parsed(args);
  if (!command) return;
  const line = [...args, ...Object.keys(env)].join(' ');
  if (Object.values(NOT_RUN).some((pattern) => pattern.test(line))) {
    if (['serve', 'doctor'].includes(command.name())) checkSettings(command, env);
    return;
  }
  inventFilesFor(args);
  if (command.name() === 'serve') {
    return (await startServer({ args: [...args.slice(1), '--port', '0'], env, cwd })).stop();
  }
  const { code, stderr } = await runCli([...args, ...extraFlags(command)], { env, cwd });
  if (code !== 0) throw new Error(`moodwire ${args.join(' ')}\n${stderr}`);
}

async function curl(args) {
  const addresses = args.filter((arg) => /^https?:/.test(arg));
  if (addresses.length === 0 || !addresses.every((address) => address.startsWith(`${USUAL_SERVER}/`))) return;
  inventFilesFor(args);
  const ours = args.map((arg) => arg.replace(USUAL_SERVER, server.url));
  await promisify(execFile)('curl', ['--silent', '--show-error', '--fail', '--noproxy', '*', ...ours], { cwd });
}

async function npm([verb, ...rest], env) {
  if (verb === 'run') expect(Object.keys(NPM_SCRIPTS)).toContain(rest[0]);
  if (verb === 'start') checkSettings(await parsed(['serve', ...rest.slice(1)]), env);
}

const PAGES_WITH_EXAMPLES = PAGES.filter((page) => page.blocks('sh').length > 0);

it.each(PAGES_WITH_EXAMPLES)(
  'the commands of $path work',
  async (page) => {
    for (const block of page.blocks('sh')) {
      const calls = callsIn(block, cwd);
      expect(calls).not.toEqual([]);
      for (const { program, args, env } of calls) await { moodwire, curl, npm }[program]?.(args, env);
    }
  },
  600_000,
);

it('the config files in the manual are accepted', () => {
  const configs = PAGES.flatMap((page) => page.blocks('yaml'));
  expect(configs).not.toEqual([]);
  for (const config of configs) loadSettings({ config: scratch.file('example.yaml', config) }, {});
});
