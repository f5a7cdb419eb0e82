import { Command, Option } from 'commander';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { packagePath } from '#platform/package-path';
import type { BenchContext, Measurement } from './measurement.js';
import { measureRoberta } from './peers/peers.js';
import { loadTweets } from './tweets.js';

const HEADLINE = ['score', 'pipeline'];

const available = readdirSync(packagePath('dist/bench')).flatMap((file) => /^(.*)\.bench\.js$/.exec(file)?.[1] ?? []);
const program = new Command('npm run bench --')
  .argument('[names...]', `some of ${available.join(', ')}`, HEADLINE)
  .addOption(new Option('--corpora <dir>', 'the folder of corpora').env('MOODWIRE_CORPORA').makeOptionMandatory())
  .parse();
const names = program.processedArgs[0] as string[];
const { corpora } = program.opts<{ corpora: string }>();
const unknown = names.find((name) => !available.includes(name));
if (unknown) program.error(`there is no benchmark ${unknown}; there are ${available.join(', ')}`);

function print(group: string, measurements: Measurement[]): void {
  for (const { name, value, unit } of measurements) {
    const figures = [value]
      .flat()
      .map((each) => each.toLocaleString('en', { maximumSignificantDigits: 3 }).padStart(10));
    console.log(`${group.padEnd(12)}${name.padEnd(64)}${figures.join('')} ${unit}`);
  }
}

const tweets = loadTweets(corpora);
let peer: Promise<number> | undefined;

async function measurePeer(): Promise<number> {
  const { postsPerSecond, cpuMicrosecondsPerPost, precision } = await measureRoberta(tweets);
  print('peer', [
    { name: `RoBERTa-base in PyTorch, ${precision}`, value: postsPerSecond, unit: 'posts/s' },
    { name: 'CPU', value: cpuMicrosecondsPerPost, unit: 'µs/post' },
  ]);
  return postsPerSecond;
}

const load = loadavg()[0]!.toFixed(1);
console.log(
  `${availableParallelism()} cores of ${cpus()[0]?.model}, load ${load}, Node ${process.version}, ${tweets.length} tweets`,
);
for (const name of names) {
  const { run } = (await import(`./${name}.bench.js`)) as { run: (context: BenchContext) => Promise<Measurement[]> };
  const scratch = mkdtempSync(join(tmpdir(), 'moodwire-bench-'));
  try {
    print(name, await run({ corpora, tweets, scratch, peerPostsPerSecond: () => (peer ??= measurePeer()) }));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
