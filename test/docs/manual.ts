import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import GithubSlugger from 'github-slugger';
import { marked } from 'marked';
import { packagePath } from '#platform/package-path';

const PROGRAMS = ['moodwire', 'npm', 'curl', 'kcat'];
const SCRIPTS = readdirSync(packagePath('scripts')).map((name) => `scripts/${name}`);

const wordsOf = ({ text, tokens }) => tokens?.map(wordsOf).join('') ?? text;

function readPage(path) {
  const text = readFileSync(packagePath(path), 'utf8');
  const tokens = [];
  marked.walkTokens(marked.lexer(text), (token) => void tokens.push(token));
  const ofType = (...types) => tokens.filter(({ type }) => types.includes(type));
  const slugger = new GithubSlugger();
  return {
    path,
    text,
    anchors: ofType('heading').map((heading) => slugger.slug(wordsOf(heading))),
    links: ofType('link', 'image').map(({ href }) => href),
    spans: ofType('codespan').map((span) => span.text),
    blocks: (language) => ofType('code').flatMap((block) => (block.lang === language ? block.text : [])),
  };
}

export const PAGES = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync(packagePath('docs'), { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
].map(readPage);

/**
 * The programs that a shell block starts, each with its arguments and variables. Bash reads the block, but every
 * program is a function that only takes note, and nothing else is on its path.
 */
export function callsIn(block, folder) {
  const notes = join(folder, 'calls');
  const script = `
    set -e -o pipefail
    note() {
      { for name in \${!MOODWIRE_*}; do printf '%s\\037' "$name=\${!name}"; done
        printf '\\036'; printf '%s\\037' "$@"; printf '\\035'; } >> "${notes}"
    }
    ${[...PROGRAMS, ...SCRIPTS].map((name) => `${name}() { note ${name} "$@"; }`).join('\n')}
    openssl() { echo 0123456789abcdef0123456789abcdef; }
    PATH=/nowhere
    : > "${notes}"
    ${block}
    wait`;
  execFileSync('bash', ['-c', script], { cwd: folder, env: { PATH: process.env.PATH, HOME: folder }, stdio: 'pipe' });
  const records = readFileSync(notes, 'utf8').split('\x1d').slice(0, -1);
  rmSync(notes);
  return records.map((record) => {
    const [variables, [program, ...args]] = record.split('\x1e').map((part) => part.split('\x1f').slice(0, -1));
    return { program, args, env: Object.fromEntries(variables.map((pair) => pair.split(/=(.*)/s, 2))) };
  });
}

// One by one: Jest cannot link modules that share an import at the same time.
const commandModules = [];
for (const file of readdirSync(packagePath('apps/cli/src/commands'))) {
  commandModules.push(await import(`../../apps/cli/src/commands/${file}`));
}

export function commandLine() {
  const program = new Command('moodwire')
    .version('0')
    .exitOverride()
    .configureOutput({ writeOut: () => undefined, writeErr: () => undefined });
  for (const { register } of commandModules) register(program);
  return program;
}

/** The command that these arguments choose, with its options, unrun. Throws where the real one would refuse them. */
export async function parsed(args) {
  const program = commandLine().hook('preAction', (_, command) => Promise.reject({ command }));
  const outcome = await program.parseAsync(args, { from: 'user' }).catch((thrown) => thrown);
  if (outcome.command || outcome.exitCode === 0) return outcome.command;
  throw new Error(`moodwire ${args.join(' ')}: ${outcome.message}`);
}
