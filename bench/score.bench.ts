import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { timeCommand } from './command.js';
import { type BenchContext, type Measurement, percentile, throughput } from './measurement.js';

const SAYINGS = 15;

export async function run({ tweets, scratch, peerPostsPerSecond }: BenchContext): Promise<Measurement[]> {
  const peer = await peerPostsPerSecond();
  const [input, output] = [join(scratch, 'tweets.jsonl'), join(scratch, 'scores.jsonl')];
  writeFileSync(input, tweets.map((text, id) => JSON.stringify({ id: String(id), text })).join('\n'));
  const file = await timeCommand(['score', input], output);
  const posts = readFileSync(output, 'utf8').trimEnd().split('\n').length;
  if (posts !== tweets.length) throw new Error(`${tweets.length} tweets gave ${posts} scores`);

  const sayings: number[] = [];
  for (const text of tweets.slice(0, SAYINGS)) sayings.push((await timeCommand(['score', `--say=${text}`])).seconds);
  return [
    ...throughput('a file, whole process', { posts, ...file }, peer),
    { name: '--say, start to answer, median', value: percentile(sayings, 0.5), unit: 's' },
    { name: `--say, start to answer, slowest of ${SAYINGS}`, value: Math.max(...sayings), unit: 's' },
  ];
}
