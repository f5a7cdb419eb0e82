import { Controller } from '@nestjs/common';
import type { PostEvent, ScoredEvent } from '#contracts/messages';
import { OnBatch, relay } from '#stream/batch-server';
import { Transport } from '#stream/transport';
import { EngineService } from './engine.service.js';

@Controller()
export class ScorerController {
  private readonly passOn: (batch: Promise<ScoredEvent[]>) => Promise<void>;

  constructor(
    private readonly engine: EngineService,
    transport: Transport,
  ) {
    this.passOn = relay(transport, 'scored');
  }

  /** Several batches are in hand, so that the engine works while earlier ones are being stored. */
  @OnBatch('posts', { group: 'scorer', maxSize: 2000, maxAgeMs: 10, concurrency: 4 })
  score(events: PostEvent[]): Promise<void> {
    return this.passOn(this.withScores(events));
  }

  private async withScores(events: PostEvent[]): Promise<ScoredEvent[]> {
    const scores = await this.engine.score(events.filter((event) => event.type === 'post').map(({ post }) => post));
    let next = 0;
    return events.map((event) =>
      event.type === 'post' ? { ...event, post: Object.assign({}, event.post, scores[next++]!) } : event,
    );
  }
}
