import { Injectable } from '@nestjs/common';
import { Gauge } from 'prom-client';
import { log } from '#platform/log';
import { registry } from '#platform/metrics';
import { pause, repeat } from '#platform/repeat';
import { Database } from '#store/database';
import { Disk, DISK_FULL, isDiskFull, STORAGE } from '#store/disk';
import { type EndedOutage, SourcesRepository } from '#store/sources.repository';

const CHECK_INTERVAL_MS = 2000;
const MEASURE_INTERVAL_MS = 60_000;

/** Follows the embedded store's disk, and records the times at which it was full as outages. */
@Injectable()
export class DiskWatch {
  /** By their start. The one that lasts is written again and again, so that a crash leaves it on record. */
  private readonly unrecorded = new Map<number, EndedOutage>();
  private wasFull = false;

  constructor(
    private readonly disk: Disk,
    private readonly database: Database,
    private readonly sources: SourcesRepository,
  ) {
    if (!disk.folder) return;
    new Gauge({
      name: 'moodwire_disk_room_bytes',
      help: 'What can still be written before new posts are refused',
      registers: [registry],
      collect(): void {
        this.set(disk.freeBytes - disk.neededBytes);
      },
    });
  }

  async run(signal: AbortSignal): Promise<void> {
    if (!this.disk.folder) return;
    let measuredAt = Date.now();
    await repeat('disk', signal, async () => {
      if (Date.now() - measuredAt > MEASURE_INTERVAL_MS) {
        await this.disk.measureParts(this.database);
        measuredAt = Date.now();
      }
      await this.check();
      await pause(CHECK_INTERVAL_MS, signal);
    });
  }

  private async check(): Promise<void> {
    const isFull = this.disk.isFull();
    const { folder, freeBytes, neededBytes, fullSinceMs } = this.disk;
    if (isFull && !this.wasFull)
      log.error({ folder, freeBytes, neededBytes }, 'the disk is full; new posts are refused');
    if (!isFull && this.wasFull) log.info({ folder, freeBytes }, 'the disk has room again');
    this.wasFull = isFull;
    if (fullSinceMs)
      this.unrecorded.set(fullSinceMs, { source: STORAGE, fromMs: fullSinceMs, toMs: Date.now(), reason: DISK_FULL });
    try {
      await this.sources.recordOutages([...this.unrecorded.values()]);
      this.unrecorded.clear();
    } catch (error) {
      if (!isDiskFull(error)) throw error;
    }
  }
}
