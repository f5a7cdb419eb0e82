import { Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { Baselines } from './baselines.js';
import { CountsService } from '../counts.service.js';
import { HISTORY_MS } from '../detector/baseline.js';
import { windowEdges } from '../detector/findings.js';
import { MINUTE_MS } from '../detector/tally.js';
import { ended, type Episode, hasEnded, Watch } from '../detector/watch.js';
import { EventClock } from './event-clock.js';
import type { IncidentRecord } from '../incident-record.js';
import { IncidentsService } from '../incidents.service.js';
import { type Subject, WatchesService } from '../watches.service.js';

/** Checks every monitor, with the same few queries however many there are. */
@Injectable()
export class MonitorWatcher {
  private readonly baselines: Baselines;
  /** Each subject's latest incident, as it was last saved. */
  private saved = new Map<string, IncidentRecord>();
  private running = new Map<string, Watch>();
  private checkedUntil = 0;

  constructor(
    private readonly clock: EventClock,
    private readonly watches: WatchesService,
    private readonly counts: CountsService,
    private readonly incidents: IncidentsService,
  ) {
    this.baselines = new Baselines(counts, watches);
  }

  resume(latest: IncidentRecord[]): void {
    this.saved = new Map(latest.map((record) => [record.subject, record]));
    this.running = new Map(latest.map(({ subject, episode }) => [subject, new Watch(episode)]));
    this.checkedUntil = Math.max(0, ...latest.map(({ episode }) => episode.to));
  }

  async check(signal: AbortSignal): Promise<void> {
    const now = await this.clock.completeUntil(signal);
    if (now <= this.checkedUntil || signal.aborted) return;
    const [all, gaps] = await Promise.all([
      this.watches.subjects(),
      this.counts.gaps({ from: now - HISTORY_MS, to: now }),
    ]);
    await this.endThoseWithout(all, now);

    // A new or changed monitor joins in once its history has been counted.
    const subjects = all.filter(({ selection }) => selection.rollup !== undefined);
    const baselines = await this.baselines.of(subjects, now, gaps);
    const tallies = await this.counts.tallies(
      windowEdges(now),
      subjects.map(({ selection }) => selection),
    );
    for (const [index, subject] of subjects.entries()) {
      const watch = this.running.get(subject.id) ?? new Watch();
      this.running.set(subject.id, watch);
      const scene = { now, tally: tallies[index]!, baseline: baselines[index]!, rules: subject.rules, gaps };
      const episode = await watch.check(scene, this.counts.authorsOf(subject.selection, { imports: false }));
      if (episode && !signal.aborted) await this.save(subject, episode);
    }
    this.checkedUntil = now;
  }

  private async save({ id: subject, name }: Pick<Subject, 'id' | 'name'>, episode: Episode): Promise<void> {
    const last = this.saved.get(subject);
    const goesOn = last && !hasEnded(last.episode);
    if (goesOn && last.episode.turns.length === episode.turns.length && episode.to - last.episode.to < MINUTE_MS)
      return;
    const record: IncidentRecord = { id: goesOn ? last.id : randomUUID(), kind: 'monitor', subject, name, episode };
    await this.incidents.save(record);
    this.saved.set(subject, record);
  }

  private async endThoseWithout(subjects: Subject[], now: number): Promise<void> {
    for (const { subject, name, episode } of this.saved.values()) {
      if (hasEnded(episode) || subjects.some(({ id }) => id === subject)) continue;
      const over = ended(episode, now);
      await this.save({ id: subject, name }, over);
      this.running.set(subject, new Watch(over));
    }
  }
}
