#!/usr/bin/env node
// The `moodwire` command. An install from git with scripts turned off has no build yet, so its first run makes one.
import { existsSync } from 'node:fs';

const main = new URL('../dist/apps/cli/src/main.js', import.meta.url);

if (!existsSync(main)) {
  console.error("moodwire: npm's scripts were off, so this copy is not built yet. Building it, once.");
  await import('./prepare.mjs');
}
await import(main.href);
