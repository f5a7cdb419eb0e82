import { Controller, Inject } from '@nestjs/common';
import type { DeadLetter, PostEvent } from '#contracts/messages';
import { deadLetter } from '#formats/posts/dead-letter';
import { decodeBytes } from '#formats/posts/decode-record';
import { SETTINGS } from '#platform/settings/settings';
import { OnBatch } from '#stream/batch-server';
import type { RawRecord } from '#stream/topics';
import { Transport } from '#stream/transport';
import { inputReading, type InputSettings, type Reading } from './input-reading.js';

/** Reads what other people's producers write to the input topic. */
@Controller()
export class InputController {
  private readonly reading: Reading;

  constructor(
    @Inject(SETTINGS) settings: InputSettings,
    private readonly transport: Transport,
  ) {
    this.reading = inputReading(settings);
  }

  @OnBatch('input', { group: 'ingest', maxSize: 2000, maxAgeMs: 20, concurrency: 2 })
  async read(records: RawRecord[]): Promise<void> {
    const { source, mapping } = this.reading;
    const events: PostEvent[] = [];
    const letters: DeadLetter[] = [];
    for (const { bytes, origin, position, timestamp } of records) {
      // The topic's time and not the clock's, so that a replay gives the same post.
      const receivedAt = new Date(timestamp).toISOString();
      const decoded = decodeBytes(bytes, { source, mapping, receivedAt, clock: 'live' });
      for (const event of decoded.events) events.push(event);
      if (decoded.reason)
        letters.push(deadLetter({ origin, position, reason: decoded.reason, record: bytes, source, receivedAt }));
    }
    await Promise.all([this.transport.send('posts', events), this.transport.send('dead-letters', letters)]);
  }
}
