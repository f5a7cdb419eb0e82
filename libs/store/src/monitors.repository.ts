import { Injectable } from '@nestjs/common';
import type { Monitor, Mute, MuteInput } from '#contracts/monitors';
import type { Filter } from '#contracts/queries';
import { Catalogue, queryOfMute } from './catalogue.js';
import { MarksRepository } from './marks.repository.js';
import { RecordsRepository, type Stamps } from './records.repository.js';
import { parseQuery } from './search/parse-query.js';
import type { Selection } from './selection.js';

@Injectable()
export class MonitorsRepository {
  private last?: { state: string; catalogue: Catalogue };

  constructor(
    private readonly records: RecordsRepository,
    private readonly marks: MarksRepository,
  ) {}

  /** Read every time, since another replica may have changed it, but compiled only when it has changed. */
  async catalogue(): Promise<Catalogue> {
    const events = await this.records.latest('monitor', 'mute', 'backfill');
    const state = events.map(({ changedAt }) => changedAt).join();
    if (this.last?.state !== state) this.last = { state, catalogue: new Catalogue(events) };
    return this.last.catalogue;
  }

  async select(filter: Filter): Promise<Selection> {
    return (await this.catalogue()).select(filter);
  }

  /** Throws a QueryError, and stores nothing, if the query is faulty. */
  putMonitor(id: string, monitor: Omit<Monitor, keyof Stamps>): Promise<Monitor> {
    parseQuery(monitor.query);
    return this.changing(() => this.records.put('monitor', id, monitor));
  }

  putMute(id: string, mute: MuteInput): Promise<Mute> {
    queryOfMute(mute);
    return this.changing(() => this.records.put('mute', id, mute));
  }

  remove(kind: 'monitor' | 'mute', id: string): Promise<boolean> {
    return this.changing(() => this.records.remove(kind, id));
  }

  async noteBackfilled(key: string): Promise<void> {
    // One record for each monitor, whose newer revision replaces the older.
    await this.records.put('backfill', key.slice(0, key.lastIndexOf('@')), { key });
  }

  /** The mark names no minute; it makes the recounter look at the catalogue. */
  private async changing<Result>(change: () => Promise<Result>): Promise<Result> {
    let result!: Result;
    await this.marks.around([], async () => void (result = await change()));
    return result;
  }
}
