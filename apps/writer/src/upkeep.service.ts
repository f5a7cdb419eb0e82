import { Inject, Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { log } from '#platform/log';
import { pause, repeat } from '#platform/repeat';
import { SETTINGS, type Settings } from '#platform/settings/settings';
import { messageOf } from '#platform/user-error';
import { Disk } from '#store/disk';
import { MonitorsRepository } from '#store/monitors.repository';
import { PurgeRepository } from '#store/purge.repository';
import { type Stop, Transport } from '#stream/transport';
import { DiskWatch } from './disk-watch.js';
import { OrphanSweep } from './orphan-sweep.js';
import { Recounter } from './recounter.js';

const HOUR_MS = 3_600_000;

/** The jobs that one writer does for all of them. */
@Injectable()
export class UpkeepService implements OnApplicationBootstrap, OnModuleDestroy {
  private stop?: Stop;

  constructor(
    @Inject(SETTINGS) private readonly settings: Pick<Settings, 'retentionDays'>,
    private readonly transport: Transport,
    private readonly recounter: Recounter,
    private readonly purge: PurgeRepository,
    private readonly monitors: MonitorsRepository,
    private readonly disk: Disk,
    private readonly diskWatch: DiskWatch,
    private readonly orphanSweep: OrphanSweep,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    this.stop = await this.transport.runOnce('upkeep', async (signal) => {
      const hourly = (job: string, step: () => Promise<void>): Promise<void> =>
        repeat(job, signal, () => step().then(() => pause(HOUR_MS, signal)));
      await Promise.all([
        this.recounter.run(signal),
        this.diskWatch.run(signal),
        this.orphanSweep.run(signal),
        hourly('purge', () => this.purgeStore()),
        hourly('forget', () => this.purgeTopics()),
      ]);
    });
  }

  async onModuleDestroy(): Promise<void> {
    await this.stop?.();
  }

  private async purgeStore(): Promise<void> {
    if (!this.disk.canRewrite()) throw new Error('the disk has no room to rewrite the largest part');
    const { retentionDays } = this.settings;
    await this.purge.purgeDeletedText();
    if (retentionDays) await this.purge.expire(Date.now() - retentionDays * 24 * HOUR_MS);
    // Rollups that are counted from here on may belong to a monitor that is newer than the catalogue.
    const readAt = Date.now();
    const { tracked } = await this.monitors.catalogue();
    await this.purge.purgeRollups(
      tracked.map(({ key }) => key),
      readAt,
    );
  }

  /** A broker that denies it would deny every retry, so a failure waits for the next hour. */
  private purgeTopics(): Promise<void> {
    return this.transport.forgetRead().catch((error: unknown) => {
      log.warn({ reason: messageOf(error) }, "cannot delete old records; topics may keep deleted posts' text");
    });
  }
}
