import { Controller } from '@nestjs/common';
import type { Update } from '#contracts/messages';
import { OnBatch } from '#stream/batch-server';
import { LiveService } from './live.service.js';

@Controller()
export class UpdatesController {
  constructor(private readonly live: LiveService) {}

  /** In no group, so that every api server hears every update. */
  @OnBatch('updates', { maxSize: 100, maxAgeMs: 0, concurrency: 1 })
  apply(updates: Update[]): void {
    for (const update of updates) this.live.apply(update);
  }
}
