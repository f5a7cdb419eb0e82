import { spawnSync } from 'node:child_process';

const VERSION_FLAGS = { java: '-version', mvn: '--version', kcat: '-V', openssl: 'version' };

const runs = (program) => spawnSync(program, [VERSION_FLAGS[program]]).status === 0;

/** `describe`, or a skip that says which program is missing. With CI=true nothing is skipped. */
export function describeWithKafka(name, otherPrograms, body) {
  const missing =
    process.env.CI === 'true' ? [] : ['java', 'mvn', ...otherPrograms].filter((program) => !runs(program));
  if (missing.length === 0) return describe(name, body);
  process.stderr.write(`Skipped "${name}": it runs against a real Kafka broker, and needs ${missing.join(', ')}.\n`);
  return describe.skip(name, body);
}

/** Covers the broker's download on a first run. */
export const STARTUP_MS = 660_000;
