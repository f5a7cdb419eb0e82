// Builds dist/ for a package. Where the development dependencies are not installed, it borrows the few that a build
// needs, in a temporary folder.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const ROOT = join(import.meta.dirname, '..');
const DIST = join(ROOT, 'dist');
const SOURCES = ['apps', 'libs', 'scripts', '.swcrc', 'tsconfig.json'];
const BUILD_TOOLS = [
  '@fontsource-variable/inter',
  '@swc/core',
  '@vitejs/plugin-react',
  'd3-scale',
  'react',
  'react-dom',
  'vite',
];
/** The npm that started this script hands down its own flags, such as --global and --dry-run. */
const PLAIN_INSTALL = [
  '--global=false',
  '--dry-run=false',
  '--include=optional',
  '--ignore-scripts',
  '--loglevel=error',
];

function run(cwd, program, ...args) {
  // Standard output belongs to the command that is waiting for the build.
  execFileSync(program, args, { cwd, stdio: ['ignore', 2, 2], env: { ...process.env, npm_config_allow_scripts: '' } });
}

function buildIn(folder) {
  run(folder, process.execPath, 'scripts/build.mjs');
}

function buildApart(stage, draft) {
  // First, so that a folder that cannot be written fails before any download.
  mkdirSync(draft);
  const { type, imports, devDependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const dependencies = Object.fromEntries(BUILD_TOOLS.map((name) => [name, devDependencies[name]]));
  writeFileSync(join(stage, 'package.json'), JSON.stringify({ type, imports, dependencies }));
  for (const path of SOURCES) cpSync(join(ROOT, path), join(stage, path), { recursive: true });
  run(stage, 'npm', 'install', '--prefix', stage, ...PLAIN_INSTALL);
  buildIn(stage);
  cpSync(join(stage, 'dist'), draft, { recursive: true });
}

/** Several first runs may start at once. Each moves a whole build into place, and the first to finish stays. */
function publish(draft) {
  try {
    renameSync(draft, DIST);
  } catch (error) {
    if (error.code !== 'ENOTEMPTY') throw error;
  }
}

if (BUILD_TOOLS.every((name) => existsSync(join(ROOT, 'node_modules', name)))) {
  buildIn(ROOT);
} else {
  const stage = mkdtempSync(join(tmpdir(), 'moodwire-build-'));
  const draft = join(ROOT, `.dist-${process.pid}`);
  const isRebuild = existsSync(DIST);
  try {
    buildApart(stage, draft);
    if (isRebuild) rmSync(DIST, { recursive: true });
    publish(draft);
  } catch (error) {
    const cause = error.message.split('\n')[0];
    console.error(
      `moodwire: the build failed (${cause}). It needs the npm registry, and the right to write to ${ROOT}.`,
    );
    process.exitCode = 1;
  } finally {
    for (const folder of [stage, draft]) rmSync(folder, { recursive: true, force: true });
  }
  if (process.exitCode) process.exit();
}
