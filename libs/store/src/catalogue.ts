import { hash } from 'node:crypto';
import type { Monitor, Mute, MuteInput } from '#contracts/monitors';
import type { Filter } from '#contracts/queries';
import { UserError } from '#platform/user-error';
import { type RecordEvent, standing } from './records.repository.js';
import { parseQuery } from './search/parse-query.js';
import { conditionOf } from './search/query-condition.js';
import { type Query, quoted } from './search/query.js';
import { ALL_POSTS, fieldValue, narrowed, type Selection } from './selection.js';
import { bound, sql } from './sql.js';

/** A selection whose figures are kept in the rollups. */
export interface Tracked extends Selection {
  key: string;
}

export function queryOfMute({ kind, value }: MuteInput): Query {
  // A star is a wildcard in a query, and only a character in a mute.
  return parseQuery(kind === 'author' ? `author:${quoted(value)}` : quoted(value.replaceAll('*', ' ')));
}

/** The monitors and mutes at one moment, and what they select. */
export class Catalogue {
  readonly monitors: Monitor[];
  readonly mutes: Mute[];
  private readonly muteEvents: RecordEvent<MuteInput>[];
  private readonly backfilled: Set<string>;
  private readonly selections = new Map<Monitor | undefined, Tracked>();

  constructor(events: RecordEvent[]) {
    const ofKind = <Value>(name: string): RecordEvent<Value>[] =>
      events.filter(({ kind }) => kind === name) as RecordEvent<Value>[];
    this.monitors = standing(ofKind<Monitor>('monitor'));
    this.muteEvents = ofKind('mute');
    this.mutes = standing(this.muteEvents);
    this.backfilled = new Set(ofKind<{ key: string }>('backfill').map(({ value }) => value.key));
  }

  /** Everything that the rollups count. Those without `rollup` still lack their history. */
  get tracked(): Tracked[] {
    const unmuted = this.selectionOf(undefined);
    const monitors = this.monitors.map((monitor) => this.selectionOf(monitor));
    return [{ ...ALL_POSTS, key: '' }, ...(unmuted.key ? [unmuted] : []), ...monitors];
  }

  monitor(idOrName: string): Monitor | undefined {
    return this.monitors.find(({ id }) => id === idOrName) ?? this.monitors.find(({ name }) => name === idOrName);
  }

  select({ q, monitor: named, field, value }: Filter): Selection {
    const monitor = named ? this.monitor(named) : undefined;
    if (named && !monitor) throw new UserError(`there is no monitor ${JSON.stringify(named)}`);
    if ((field === undefined) !== (value === undefined)) throw new UserError('field and value go together');

    let selection: Selection = this.selectionOf(monitor);
    if (q?.trim()) {
      const query = parseQuery(q);
      selection = narrowed(selection, conditionOf(query), query);
    }
    return field === undefined ? selection : narrowed(selection, sql`${fieldValue(field)} = ${bound(value!)}`);
  }

  private selectionOf(monitor: Monitor | undefined): Tracked {
    const selection = this.selections.get(monitor) ?? this.compile(monitor);
    this.selections.set(monitor, selection);
    return selection;
  }

  private compile(monitor: Monitor | undefined): Tracked {
    const muteEvents = this.muteEvents.filter(({ value }) => !value.monitor || value.monitor === monitor?.id);
    const muted = standing(muteEvents).map(queryOfMute);
    if (!monitor && muted.length === 0) return { ...ALL_POSTS, key: '' };

    const queries = monitor ? [parseQuery(monitor.query)] : [];
    const parts: Query[] =
      muted.length > 0 ? [...queries, { type: 'not', part: { type: 'or', parts: muted } }] : queries;
    // Every change gives a key that was never used before, so rollups of an earlier meaning cannot be taken for these.
    const history = [monitor, ...muteEvents].map((record) => record?.changedAt).join();
    const key = `${monitor?.id ?? ''}@${hash('sha256', history).slice(0, 12)}`;
    const rollup = this.backfilled.has(key) ? key : undefined;
    return { key, rollup, queries, condition: conditionOf({ type: 'and', parts }) };
  }
}
