import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { packagePath } from '#platform/package-path';
import { type BenchContext, type Measurement, percentile, throughput } from './measurement.js';

/** The whole process, start-up included. The shell's `times` tells what its child cost. */
async function timeScore(args: string[], output: string): Promise<{ seconds: number; cpuSeconds: number }> {
  const command = [process.execPath, packagePath('dist/apps/cli/src/main.js'), 'score', ...args];
  const startedAt = performance.now();
  const { stdout } = await promisify(execFile)('sh', ['-c', '"$@" > "$0" && times', output, ...command]);
  const seconds = (performance.now() - startedAt) / 1000;
  const spent = [...stdout.matchAll(/(\d+)m\s*([\d.]+)s/g)].map(
    ([, minutes, rest]) => Number(minutes) * 60 + Number(rest),
  );
  return { seconds, cpuSeconds: spent.reduce((sum, part) => sum + part) };
}

export async function run({ tweets, scratch, peerPostsPerSecond }: BenchContext): Promise<Measurement[]> {
  const peer = await peerPostsPerSecond();
  const [input, output] = [join(scratch, 'tweets.jsonl'), join(scratch, 'scores.jsonl')];
  writeFileSync(input, tweets.map((text, id) => JSON.stringify({ id: String(id), text })).join('\n'));
  const file = await timeScore([input], output);
  const posts = readFileSync(output, 'utf8').trimEnd().split('\n').length;
  if (posts !== tweets.length) throw new Error(`${tweets.length} tweets gave ${posts} scores`);

  const sayings: number[] = [];
  for (const text of tweets.slice(0, 5)) sayings.push((await timeScore([`--say=${text}`], output)).seconds);
  return [
    ...throughput('a file, whole process', { posts, ...file }, peer),
    { name: '--say, start to answer, median', value: percentile(sayings, 0.5), unit: 's' },
  ];
}
