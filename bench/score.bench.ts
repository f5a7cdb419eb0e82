import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { timeCommand } from './command.js';
import { type BenchContext, type Measurement, percentile, throughput, type Timing } from './measurement.js';
import { measureRoberta } from './peers/peers.js';
import { loadManyTweets } from './tweets.js';

const SAYINGS = 15;
/** More than the peer gets through. */
const PEER_SAMPLE = 20_000;

async function timeFile(tweets: string[], scratch: string): Promise<Timing> {
  const [input, output] = [join(scratch, 'tweets.jsonl'), join(scratch, 'scores.jsonl')];
  writeFileSync(input, tweets.map((text, id) => JSON.stringify({ id: String(id), text })).join('\n'));
  const timing = await timeCommand(['score', input], output);
  const posts = readFileSync(output, 'latin1').trimEnd().split('\n').length;
  if (posts !== tweets.length) throw new Error(`${tweets.length} tweets gave ${posts} scores`);
  return { posts, ...timing };
}

export async function run({ corpora, tweets, scratch, peerPostsPerSecond }: BenchContext): Promise<Measurement[]> {
  const peer = await peerPostsPerSecond();
  const usual = await timeFile(tweets, scratch);
  const sayings: number[] = [];
  for (const text of tweets.slice(0, SAYINGS)) sayings.push((await timeCommand(['score', `--say=${text}`])).seconds);

  const many = loadManyTweets(corpora);
  const { postsPerSecond: peerOnMany } = await measureRoberta(many.slice(0, PEER_SAMPLE));
  return [
    ...throughput('a file, whole process', usual, peer),
    ...throughput(`a file of ${many.length} other tweets`, await timeFile(many, scratch), peerOnMany),
    { name: '--say, start to answer, median', value: percentile(sayings, 0.5), unit: 's' },
    { name: `--say, start to answer, slowest of ${SAYINGS}`, value: Math.max(...sayings), unit: 's' },
  ];
}
