// Compiles what changed into dist/, which mirrors the source tree. `--no-dashboard` leaves the browser app as it is.
import { transformFile } from '@swc/core';
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

// Benchmarks start their servers with the tests' helpers.
const ROOTS = ['apps', 'libs', 'bench', 'test/support', 'test/sources'];
const DASHBOARD = 'apps/dashboard';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const filesUnder = (root) =>
  existsSync(root) ? readdirSync(root, { recursive: true }).map((file) => join(root, file)) : [];
const outputOf = (source) => join('dist', source.replace(/\.ts$/, '.js'));

async function compile(source) {
  const output = outputOf(source);
  if (changedAt(output) > Math.max(changedAt(source), changedAt('.swcrc'))) return;
  const { code } = await transformFile(source, { sourceMaps: 'inline', inlineSourcesContent: false });
  mkdirSync(dirname(output), { recursive: true });
  // Renamed into place, so that a running server or a second build never reads half a file.
  const draft = `${output}.${process.pid}`;
  writeFileSync(draft, code, { mode: code.startsWith('#!') ? 0o755 : 0o644 });
  renameSync(draft, output);
}

async function buildServices() {
  const sources = ROOTS.flatMap(filesUnder).filter(
    (file) => file.endsWith('.ts') && !/\.(spec|d)\.ts$/.test(file) && !file.startsWith(DASHBOARD),
  );
  for (const output of ROOTS.flatMap((root) => filesUnder(join('dist', root)))) {
    if (output.endsWith('.js') && !existsSync(output.slice('dist/'.length).replace(/\.js$/, '.ts'))) rmSync(output);
  }
  await Promise.all(sources.map(compile));
}

async function buildDashboard() {
  const inputs = [...filesUnder(DASHBOARD), ...filesUnder('libs/contracts'), 'package-lock.json'];
  if (changedAt('dist/dashboard/index.html') > Math.max(...inputs.map(changedAt))) return;
  const { build } = await import('vite');
  await build({ root: DASHBOARD, logLevel: 'warn' });
}

await buildServices();
if (!process.argv.includes('--no-dashboard')) await buildDashboard();
