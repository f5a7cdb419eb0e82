import { join } from 'node:path';
import { NewsScorer } from '#affect/news/news-scorer';
import { storyKeysOf } from '#affect/news/story-keys';
import type { Queue } from '#contracts/triage';
import { loadFakeNewsNet } from '#learning/news/corpora';
import { startServer } from '../test/support/server.js';
import { flood } from './load.js';
import { type BenchContext, type Measurement, percentile } from './measurement.js';

const WARM_UP_POSTS = 5000;
const QUEUE_LOOKS = 3;

async function cpuMicroseconds(work: () => unknown): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return user + system;
}

/** The stage's own work, and the writing out of its keys on their way to the store. */
async function costOfOrdinaryPost(news: NewsScorer, tweets: string[]): Promise<number> {
  const posts = tweets.map((text) => ({
    kind: 'post' as const,
    status: 'scored' as const,
    text,
    links: text.match(/https?:\S+/g) ?? undefined,
  }));
  const assess = async (): Promise<void> => {
    await news.score(posts);
    for (const post of posts) JSON.stringify(storyKeysOf(post));
  };
  await assess();
  return (await cpuMicroseconds(assess)) / posts.length;
}

async function costOfArticle(news: NewsScorer, corpora: string): Promise<number> {
  const articles = loadFakeNewsNet(corpora).map((article) => ({ ...article, status: 'scored' as const }));
  await news.score(articles.slice(0, 20));
  return (await cpuMicroseconds(() => news.score(articles))) / articles.length;
}

export async function run({ corpora, tweets, scratch }: BenchContext): Promise<Measurement[]> {
  const news = await NewsScorer.open({});
  const ordinary = await costOfOrdinaryPost(news, tweets);
  const article = await costOfArticle(news, corpora).finally(() => news.close());

  const server = await startServer({ dataDir: join(scratch, 'data') });
  try {
    await flood(server, 'warm-up', tweets.slice(-WARM_UP_POSTS));
    const { posts, cpuSeconds } = await flood(server, 'flood', tweets);
    const delays: number[] = [];
    for (let look = 0; look < QUEUE_LOOKS; look++) {
      const startedAt = performance.now();
      // Each look has a range of its own, so that none is served from an earlier one.
      await server.get<Queue>(`/api/v1/triage?q=source:flood&lastMs=${3_600_000 + look}`);
      delays.push(performance.now() - startedAt);
    }
    return [
      { name: 'the stage, for an ordinary post, CPU', value: ordinary, unit: 'µs/post' },
      {
        name: "its share of the whole pipeline's CPU",
        value: (100 * ordinary) / ((cpuSeconds / posts) * 1e6),
        unit: '%',
      },
      { name: 'the news score of a whole article, CPU', value: article / 1000, unit: 'ms' },
      { name: `grouping and ranking ${posts} posts, median`, value: percentile(delays, 0.5), unit: 'ms' },
    ];
  } finally {
    await server.stop();
  }
}
