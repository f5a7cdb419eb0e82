import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import { devNull } from 'node:os';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { packagePath } from '#platform/package-path';
import type { Cost } from './measurement.js';

/** Runs `moodwire` with its results going to the file `output`. The whole process counts, start-up included. */
export async function timeCommand(args: string[], output = devNull): Promise<Cost & { cpuSeconds: number }> {
  const node = ['--import', new URL('report-usage.js', import.meta.url).href];
  const file = openSync(output, 'w');
  const startedAt = performance.now();
  const child = spawn(process.execPath, [...node, packagePath('dist/apps/cli/src/main.js'), ...args], {
    stdio: ['ignore', file, 'pipe', 'pipe'],
  });
  closeSync(file);
  const [stderr, usage] = await Promise.all([
    text(child.stderr!),
    text(child.stdio[3] as Readable),
    once(child, 'close'),
  ]);
  const seconds = (performance.now() - startedAt) / 1000;
  if (child.exitCode !== 0) throw new Error(`moodwire ${args[0]} failed: ${stderr}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(usage) as NodeJS.ResourceUsage;
  return { seconds, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, peakBytes: maxRSS * 1024 };
}
