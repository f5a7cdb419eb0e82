import { Injectable } from '@nestjs/common';
import type { Update } from '#contracts/messages';
import { log } from '#platform/log';
import { messageOf } from '#platform/user-error';
import { Transport } from '#stream/transport';

@Injectable()
export class Announcer {
  constructor(private readonly transport: Transport) {}

  /** Never waited for: the store holds the truth, and dashboards must not slow the pipeline. */
  announce(update: Update): void {
    this.transport.send('updates', [update]).catch((error: unknown) => {
      log.warn({ reason: messageOf(error) }, 'dashboards missed an update');
    });
  }
}
