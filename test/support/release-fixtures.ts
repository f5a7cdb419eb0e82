import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '#platform/package-path';
import type { Server } from './server.js';

export const FIXTURES = packagePath('test/fixtures');
export const DAY = { from: '2026-11-03T00:00:00Z', to: '2026-11-04T00:00:00Z' };

/** What a release wrote, and what it answered about it. */
export interface ReleaseFixture {
  name: string;
  backup: string;
  answers: Record<string, unknown>;
  /** Makes `dataDir` a data folder with its store. */
  unpack(dataDir: string): string;
}

/** Oldest first. */
export function releaseFixtures(): ReleaseFixture[] {
  const names = readdirSync(FIXTURES).filter((name) => name.startsWith('format-'));
  return names.sort().map((name) => ({
    name,
    backup: join(FIXTURES, name, 'store.backup'),
    answers: JSON.parse(readFileSync(join(FIXTURES, name, 'answers.json'), 'utf8')) as Record<string, unknown>,
    unpack(dataDir) {
      mkdirSync(dataDir, { recursive: true });
      execFileSync('tar', ['-xzf', join(FIXTURES, name, 'store.tar.gz'), '-C', dataDir]);
      return dataDir;
    },
  }));
}

/** All that a user can see of a store, as far as it does not move with the clock. */
export async function answersOf(server: Server): Promise<Record<string, unknown>> {
  const day = new URLSearchParams(DAY).toString();
  const paths = [
    ...['posts?limit=100', 'posts?q=kettl*+AND+region:north', 'summary', 'summary?monitor=Kettles'],
    `summary?monitor=Kettles&${day}`,
    ...['monitors', 'mutes', 'notes', 'corrections', 'imports', 'dead-letters'],
  ];
  const answers: Record<string, unknown> = {};
  for (const path of paths) answers[path] = await server.get(`/api/v1/${path}`);

  const { incidents } = await server.get<{ incidents: Record<string, unknown>[] }>('/api/v1/incidents?from=2026-01-01');
  answers.incidents = incidents
    .filter(({ kind }) => kind === 'monitor')
    .map(({ id, monitor, title, summary, from, status }) => ({ id, monitor, title, summary, from, status }));
  const { watches } = await server.get<{ watches: Record<string, unknown>[] }>('/api/v1/alerts');
  answers.alerts = watches.map(({ id, sensitivity, thresholds }) => ({ id, sensitivity, thresholds }));
  const verdicts = await (await fetch(`${server.url}/api/v1/triage/export?view=verdicts&format=jsonl`)).text();
  answers.verdicts = verdicts.split('\n').flatMap((line) => (line ? [JSON.parse(line) as unknown] : []));
  return answers;
}
