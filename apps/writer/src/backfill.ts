import { Injectable } from '@nestjs/common';
import { Gauge } from 'prom-client';
import { registry } from '#platform/metrics';
import type { Tracked } from '#store/catalogue';
import { MonitorsRepository } from '#store/monitors.repository';
import { RollupsRepository } from '#store/rollups.repository';
import { ALL_TIME } from '#store/time-range';

/** A step is kept short, because marked minutes wait for it. */
const POSTS_PER_STEP = 400_000;
/** Reading a post costs about as much as testing it against this many monitors. */
const MONITORS_PER_READ = 8;

const backfilling = new Gauge({
  name: 'moodwire_monitors_backfilling',
  help: 'Monitors whose history is still being counted',
  registers: [registry],
});

/** Counts stored history for new and changed monitors, newest first. Until then their views read the posts. */
@Injectable()
export class Backfill {
  /** For each key, the earliest minute that has been counted. */
  private reached = new Map<string, number>();

  constructor(
    private readonly rollups: RollupsRepository,
    private readonly monitors: MonitorsRepository,
  ) {}

  startOver(): void {
    this.reached.clear();
  }

  /** Takes one step, and tells whether more are needed. */
  async advance(tracked: Tracked[], version: number): Promise<boolean> {
    const lacking = tracked.filter(({ rollup }) => rollup === undefined);
    this.reached = new Map(lacking.map(({ key }) => [key, this.reached.get(key) ?? ALL_TIME.to / 1000]));
    backfilling.set(lacking.length);
    if (lacking.length === 0) return false;

    // The latest to start catch up with the others, and then one scan serves them all.
    const positions = [...new Set(this.reached.values())].sort((a, b) => b - a);
    const [before, ahead = 0] = positions as [number, number?];
    const group = lacking.filter(({ key }) => this.reached.get(key) === before);
    const posts = Math.ceil(POSTS_PER_STEP / (1 + group.length / MONITORS_PER_READ));
    const minutes = await this.rollups.minutesBefore(before, posts);
    if (minutes.length > 0) await this.rollups.recount(minutes, group, version);
    for (const { key } of group) {
      if (minutes.length === 0) await this.monitors.noteBackfilled(key);
      else this.reached.set(key, Math.max(minutes.at(-1)!, ahead));
    }
    return true;
  }
}
