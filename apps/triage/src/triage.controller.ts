import { Controller } from '@nestjs/common';
import type { ScoredEvent } from '#contracts/messages';
import { OnBatch, relay } from '#stream/batch-server';
import { Transport } from '#stream/transport';
import { AssessorService } from './assessor.service.js';

@Controller()
export class TriageController {
  private readonly passOn: (batch: Promise<ScoredEvent[]>) => Promise<void>;

  constructor(
    private readonly assessor: AssessorService,
    transport: Transport,
  ) {
    this.passOn = relay(transport, 'assessed');
  }

  /** The scorer has made the batches, so they need not wait here for more. */
  @OnBatch('scored', { group: 'triage', maxSize: 2000, maxAgeMs: 0, concurrency: 4 })
  assess(events: ScoredEvent[]): Promise<void> {
    return this.passOn(this.assessor.assess(events));
  }
}
