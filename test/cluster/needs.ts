import { spawnSync } from 'node:child_process';

const VERSION_FLAGS = { java: '-version', mvn: '--version', kcat: '-V', openssl: 'version' };

/** `describe`, or a skip that says which program is missing. With CI=true nothing is skipped. */
export function describeWithKafka(name, body) {
  const missing = process.env.CI === 'true' ? [] : Object.keys(VERSION_FLAGS).filter((program) => !runs(program));
  if (missing.length === 0) return describe(name, body);
  process.stderr.write(`Skipped "${name}": it runs a real Kafka broker, and needs ${missing.join(', ')}.\n`);
  return describe.skip(name, body);
}

function runs(program) {
  return spawnSync(program, [VERSION_FLAGS[program]]).status === 0;
}

/** Covers the broker's download on a first run. */
export const STARTUP_MS = 660_000;
