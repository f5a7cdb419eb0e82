import { join } from 'node:path';
import { openScorer } from '#affect/scorer';
import { KEY_SEPARATOR } from '#contracts/identity';
import type { ScoredPost } from '#contracts/post';
import { EmbeddedDatabase } from '#store/embedded-database';
import { MarksRepository } from '#store/marks.repository';
import { migrate } from '#store/migrations';
import { rowOf } from '#store/post-rows';
import type { TimeRange } from '#store/time-range';

const ROWS_PER_INSERT = 500_000;

async function scoredPosts(tweets: string[]): Promise<ScoredPost[]> {
  const scorer = await openScorer({ engine: 'cpu' });
  const scores = await scorer.score(tweets.map((text) => ({ text })));
  await scorer.close();
  const now = new Date().toISOString();
  return scores.map((score, index) => ({
    ...{ source: 'history', id: String(index), kind: 'post', createdAt: now, receivedAt: now },
    ...{ author: `user${index % 9973}`, text: tweets[index]!, fields: { region: `region${index % 5}` } },
    ...score,
  }));
}

/**
 * Fills a data folder with `posts` posts spread evenly over `range`. Scoring them all would take an hour, so the
 * tweets are scored once and the store repeats their rows under new ids and times. The rollups are left to the server.
 */
export async function storeHistory(dataDir: string, tweets: string[], posts: number, range: TimeRange): Promise<void> {
  const rows = (await scoredPosts(tweets)).map((post) =>
    rowOf(post, { key: post.id, time: post.createdAt, version: 0, import_id: '' }),
  );
  const database = await EmbeddedDatabase.open(join(dataDir, 'store'));
  const marks = new MarksRepository(database);
  await migrate(database);
  await database.command('CREATE TABLE seeds AS posts ENGINE = Memory');
  for (let start = 0; start < rows.length; start += 10_000)
    await database.insert('seeds', rows.slice(start, start + 10_000));

  const rounds = Math.ceil(posts / rows.length);
  const roundsPerInsert = Math.ceil(ROWS_PER_INSERT / rows.length);
  for (let round = 0; round < rounds; round += roundsPerInsert) {
    await database.command(
      `INSERT INTO posts
       SELECT * EXCEPT serial REPLACE (
         fromUnixTimestamp64Milli(toInt64(${range.from} + serial * ${(range.to - range.from) / posts}), 'UTC') AS time,
         concat('history${KEY_SEPARATOR}', toString(serial)) AS key
       ) FROM (
         SELECT *, arrayJoin(range(${round}, ${round + roundsPerInsert})) * ${rows.length} + toUInt64(key) AS serial FROM seeds
       ) WHERE serial < ${posts}`,
    );
  }
  await database.command('DROP TABLE seeds');
  await database.command('INSERT INTO post_times SELECT key, time FROM posts');
  await marks.around(await marks.minutesWhere('true'), async () => undefined);
  await database.close();
}
