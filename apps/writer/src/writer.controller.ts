import { Controller } from '@nestjs/common';
import { Counter, Histogram } from 'prom-client';
import { identityOf } from '#contracts/identity';
import type { DeadLetter, ScoredEvent } from '#contracts/messages';
import { registry } from '#platform/metrics';
import { DeadLettersRepository } from '#store/dead-letters.repository';
import { postOf, type PostRow } from '#store/post-rows';
import { PostWritesRepository } from '#store/post-writes.repository';
import { OnBatch } from '#stream/batch-server';
import { Announcer } from './announcer.js';
import { Recounter } from './recounter.js';

/** More than a live feed can show; the figures cover the rest. */
const MOST_POSTS_ANNOUNCED = 500;

const storedPosts = new Counter({
  name: 'moodwire_posts_stored_total',
  help: 'New and edited posts',
  registers: [registry],
});
const deadLetters = new Counter({
  name: 'moodwire_dead_letters_total',
  help: 'Records that could not be read',
  registers: [registry],
});
const delaySeconds = new Histogram({
  name: 'moodwire_pipeline_delay_seconds',
  help: "From arrival to stored, for each batch's first post",
  buckets: [0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60, 600],
  registers: [registry],
});

@Controller()
export class WriterController {
  constructor(
    private readonly writes: PostWritesRepository,
    private readonly deadLetters: DeadLettersRepository,
    private readonly recounter: Recounter,
    private readonly announcer: Announcer,
  ) {}

  @OnBatch('assessed', { group: 'writer', maxSize: 8000, maxAgeMs: 5, concurrency: 1 })
  async store(events: ScoredEvent[]): Promise<void> {
    await this.recounter.duringWrite(async () => {
      const rows = await this.writes.apply(events.filter((event) => event.type !== 'account'));
      const hidden = await this.writes.changeAccounts(events.filter((event) => event.type === 'account'));
      const removed = [...rows.filter((row) => 'deleted' in row).map(({ key }) => identityOf(key)), ...hidden];
      await this.announceStored(rows.filter((row): row is PostRow => !('deleted' in row || row.rescored)));
      if (removed.length > 0) this.announcer.announce({ type: 'removed', posts: removed });
    });
  }

  @OnBatch('dead-letters', { group: 'writer', maxSize: 1000, maxAgeMs: 20, concurrency: 1 })
  async keep(letters: DeadLetter[]): Promise<void> {
    await this.deadLetters.add(letters);
    deadLetters.inc(letters.length);
  }

  private async announceStored(rows: PostRow[]): Promise<void> {
    if (!rows[0]) return;
    storedPosts.inc(rows.length);
    delaySeconds.observe((Date.now() - Date.parse(rows[0].received_at)) / 1000);
    rows.sort((a, b) => Number(a.time < b.time) - Number(a.time > b.time));
    const posts = (await this.writes.visible(rows.slice(0, MOST_POSTS_ANNOUNCED))).map(postOf);
    const older = rows.slice(MOST_POSTS_ANNOUNCED);
    const others = older[0] && { earliest: older.at(-1)!.time, latest: older[0].time };
    this.announcer.announce({ type: 'stored', posts, others });
  }
}
