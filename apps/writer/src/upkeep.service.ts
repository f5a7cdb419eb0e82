import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { pause, repeat } from '#platform/repeat';
import { MonitorsRepository } from '#store/monitors.repository';
import { PurgeRepository } from '#store/purge.repository';
import { type Stop, Transport } from '#stream/transport';
import { Recounter } from './recounter.js';

const PURGE_INTERVAL_MS = 3_600_000;

/** The jobs that one writer does for all of them. */
@Injectable()
export class UpkeepService implements OnApplicationBootstrap, OnModuleDestroy {
  private stop?: Stop;

  constructor(
    private readonly transport: Transport,
    private readonly recounter: Recounter,
    private readonly purge: PurgeRepository,
    private readonly monitors: MonitorsRepository,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    this.stop = await this.transport.runOnce('upkeep', async (signal) => {
      await Promise.all([this.recounter.run(signal), this.purgeHourly(signal)]);
    });
  }

  async onModuleDestroy(): Promise<void> {
    await this.stop?.();
  }

  private purgeHourly(signal: AbortSignal): Promise<void> {
    return repeat('purge', signal, async () => {
      await this.purge.purgeDeletedText();
      // Rollups that are counted from here on may belong to a monitor that is newer than the catalogue.
      const readAt = Date.now();
      const { tracked } = await this.monitors.catalogue();
      await this.purge.purgeRollups(
        tracked.map(({ key }) => key),
        readAt,
      );
      await pause(PURGE_INTERVAL_MS, signal);
    });
  }
}
