import { Controller } from '@nestjs/common';
import type { PostEvent, ScoredEvent } from '#contracts/messages';
import { OnBatch } from '#stream/batch-server';
import { Transport } from '#stream/transport';
import { EngineService } from './engine.service.js';

@Controller()
export class ScorerController {
  private lastHandOver: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly engine: EngineService,
    private readonly transport: Transport,
  ) {}

  /** Several batches are in hand, so that the engine works while earlier ones are being stored. */
  @OnBatch('posts', { group: 'scorer', maxSize: 2000, maxAgeMs: 10, concurrency: 4 })
  async score(events: PostEvent[]): Promise<void> {
    // A small batch finishes before a large one, but must not overtake it.
    const ready = Promise.allSettled([this.withScores(events), this.lastHandOver]);
    const handOver = ready.then(([scored]) => {
      if (scored.status === 'rejected') throw scored.reason;
      return { sent: this.transport.send('scored', scored.value) };
    });
    this.lastHandOver = handOver.catch(() => undefined).then(() => undefined);
    await (
      await handOver
    ).sent;
  }

  private async withScores(events: PostEvent[]): Promise<ScoredEvent[]> {
    const scores = await this.engine.score(events.filter((event) => event.type === 'post').map(({ post }) => post));
    let next = 0;
    return events.map((event) =>
      event.type === 'post' ? { ...event, post: Object.assign({}, event.post, scores[next++]!) } : event,
    );
  }
}
