import { sourcesOf } from '#apps/ingest/src/sources/source-specs';
import { printable } from '#formats/printable';
import { Access } from '#platform/access/access';
import { loadSettings } from '#platform/settings/load-settings';
import type { Role, Settings } from '#platform/settings/settings';
import { messageOf } from '#platform/user-error';
import { checkCombination } from '../serve/preflight.js';
import { checkClickHouse, checkKafka } from './cluster-checks.js';
import { checkAddress, checkDataFolder, checkDisk, checkStoreEngine, isEmbedded } from './machine-checks.js';
import { checkEngine, checkModel, checkNewsModel } from './scoring-checks.js';

interface Check {
  name: string;
  applies?: (settings: Settings) => unknown;
  /** An earlier check whose failure this one would only repeat. */
  needs?: string;
  /** Says what it found, or throws with the fault and its remedy. */
  run: (settings: Settings) => Promise<string> | string;
}

const plays =
  (...roles: Role[]) =>
  ({ role }: Settings): boolean =>
    roles.some((name) => role.includes(name));

function checkSettings(settings: Settings): string {
  new Access(settings);
  const sources = sourcesOf(settings);
  checkCombination(settings);
  return `roles: ${settings.role.join(', ')}; sources: ${sources.length}`;
}

const CHECKS: Check[] = [
  { name: 'settings', run: checkSettings },
  { name: 'address', run: checkAddress },
  { name: 'model', applies: plays('scorer', 'api'), run: checkModel },
  { name: 'engine', applies: plays('scorer', 'api'), needs: 'model', run: checkEngine },
  { name: 'news model', applies: plays('triage'), run: checkNewsModel },
  { name: 'store', applies: isEmbedded, run: checkStoreEngine },
  { name: 'data folder', applies: isEmbedded, run: checkDataFolder },
  { name: 'disk', applies: isEmbedded, needs: 'data folder', run: checkDisk },
  { name: 'Kafka', applies: ({ kafka }) => kafka, run: checkKafka },
  { name: 'ClickHouse', applies: ({ clickhouse }) => clickhouse, run: checkClickHouse },
];

function report(verdict: 'ok' | 'FAIL' | 'skip', name: string, finding: string): void {
  console.log(`${verdict.padEnd(6)}${name.padEnd(13)}${printable(finding.split('\n')[0]!)}`);
}

/** Prints one line for each check that the settings call for, and tells whether all of them passed. */
export async function diagnose(flags: Record<string, unknown>): Promise<boolean> {
  let settings: Settings;
  try {
    settings = loadSettings(flags, process.env);
  } catch (error) {
    report('FAIL', 'settings', messageOf(error));
    return false;
  }
  const failed = new Set<string>();
  for (const { name, needs, run } of CHECKS.filter(({ applies }) => !applies || applies(settings))) {
    try {
      if (needs && failed.has(needs)) report('skip', name, `mend the ${needs} first`);
      else report('ok', name, await run(settings));
    } catch (error) {
      failed.add(name);
      report('FAIL', name, messageOf(error));
    }
  }
  return failed.size === 0;
}
