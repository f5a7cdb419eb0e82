import iconv from 'iconv-lite';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync, zstdCompressSync } from 'node:zlib';
import Papa from 'papaparse';
import writeWorkbook from 'write-excel-file/node';
import { openScorer } from '#affect/scorer';
import { openPosts } from '#formats/posts/read-posts';
import type { BenchContext, Measurement } from './measurement.js';

const POSTS = 30_000;
const FOLDER_POSTS = 5000;
const PAGE_POSTS = 100;

interface Sample {
  id: string;
  author: string;
  created_at: string;
  text: string;
}

const lines = (records: object[]): string => records.map((record) => JSON.stringify(record)).join('\n');

/** About 2 kB, as the platform sends it: most of a real record is the author's profile. */
function asTweet({ id, author, created_at, text }: Sample): object {
  const profile = Object.fromEntries(
    Array.from({ length: 40 }, (_, at) => [`profile_setting_${at}`, `https://a.example/${at}`]),
  );
  const user = { id: 12, screen_name: author, followers_count: 40, ...profile };
  return { created_at, id: Number(id), id_str: id, text, user, entities: { hashtags: [], urls: [] }, lang: 'en' };
}

function asPages(samples: Sample[]): object[] {
  return Array.from({ length: Math.ceil(samples.length / PAGE_POSTS) }, (_, page) => {
    const posts = samples.slice(page * PAGE_POSTS, (page + 1) * PAGE_POSTS);
    return {
      data: posts.map(({ author, ...post }) => ({ ...post, author_id: author, edit_history_tweet_ids: [post.id] })),
      includes: { users: posts.map(({ author }) => ({ id: author, username: author })) },
    };
  });
}

async function writeFormats(samples: Sample[], scratch: string): Promise<Record<string, string>> {
  const save = (name: string, content: string | Uint8Array): string => {
    writeFileSync(join(scratch, name), content);
    return join(scratch, name);
  };
  const csv = Papa.unparse(samples);
  const comments = samples.map(({ id, author, text }, at) => ({ id, author, body: text, created_utc: 1.7e9 + at }));
  const archived = samples.map(({ id, created_at, text }) => ({ tweet: { id_str: id, created_at, full_text: text } }));
  const cells = [Object.keys(samples[0]!), ...samples.map((sample) => Object.values(sample) as string[])];
  mkdirSync(join(scratch, 'folder'));
  for (const sample of samples.slice(0, FOLDER_POSTS)) save(`folder/${sample.id}.json`, JSON.stringify(sample));
  return {
    CSV: save('a.csv', csv),
    'CSV, gzip': save('a.csv.gz', gzipSync(csv)),
    'TSV, UTF-16': save('a.tsv', iconv.encode(Papa.unparse(samples, { delimiter: '\t' }), 'utf-16')),
    'JSON Lines': save('a.jsonl', lines(samples)),
    'JSON array': save('a.json', JSON.stringify(samples, null, 2)),
    'plain lines': save('a.txt', samples.map(({ text }) => text).join('\n')),
    'X v1.1': save('v1.jsonl', lines(samples.map(asTweet))),
    'twarc pages': save('v2.jsonl', lines(asPages(samples))),
    'X account archive': save('tweets.js', `window.YTD.tweets.part0 = ${JSON.stringify(archived, null, 2)}`),
    'Reddit, zstd': save('a.zst', zstdCompressSync(lines(comments))),
    'folder of JSON files': join(scratch, 'folder'),
    xlsx: save('a.xlsx', await writeWorkbook(cells).toBuffer()),
  };
}

/** Posts a second of CPU time, which is what one core would do. */
async function ratePerCore(work: () => Promise<number>): Promise<number> {
  const before = process.cpuUsage();
  const posts = await work();
  const { user, system } = process.cpuUsage(before);
  return posts / ((user + system) / 1e6);
}

async function scorerRate(samples: Sample[]): Promise<number> {
  const scorer = await openScorer({ engine: 'cpu', threads: 1 });
  await scorer.score(samples.slice(0, 2000));
  const rate = await ratePerCore(async () => (await scorer.score(samples)).length);
  await scorer.close();
  return rate;
}

async function countPosts(path: string): Promise<number> {
  let posts = 0;
  for await (const { events } of (await openPosts(path)).batches) posts += events.length;
  return posts;
}

/** From a file's bytes to finished posts, beside the scorer on the same tweets. */
export async function run({ tweets, scratch }: BenchContext): Promise<Measurement[]> {
  const samples = tweets.slice(0, POSTS).map((text, at) => ({
    id: String(1_860_000_000_000_000_001n + BigInt(at)),
    author: `author${at % 1000}`,
    created_at: new Date(1.7e12 + at * 60_000).toISOString(),
    text: text.replace(/\s+/g, ' '),
  }));
  const scorer = await scorerRate(samples);
  const measurements = [{ name: 'the scorer', value: scorer, unit: 'posts/s a core' }];
  for (const [format, path] of Object.entries(await writeFormats(samples, scratch))) {
    const rate = await ratePerCore(() => countPosts(path));
    measurements.push(
      { name: format, value: rate, unit: 'posts/s a core' },
      { name: `${format}, against the scorer`, value: rate / scorer, unit: 'times' },
    );
  }
  return measurements;
}
