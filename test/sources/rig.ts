import { z } from 'zod';
import { runSource, type SourcePorts } from '#apps/ingest/src/sources/runner/source-run';
import { sourcesOf } from '#apps/ingest/src/sources/source-specs';
import type { Source } from '#apps/ingest/src/sources/source';
import type { DeadLetter, PostEvent } from '#contracts/messages';
import { log } from '#platform/log';
import { sourceSettings } from '#platform/settings/source-settings';
import type { EndedOutage, SourceCondition } from '#store/sources.repository';
import { until } from '../support/until.js';
import { closeMockServers } from './mock-server.js';

log.level = 'silent';

const running = new Set<Rig>();

export async function cleanUp() {
  await Promise.all([...running].map((rig) => rig.stop()));
  await closeMockServers();
}

export const sourcesFrom = (settings: object) => sourcesOf(z.object(sourceSettings).parse(settings));

export const numbers = (first: number, end: number) => Array.from({ length: end - first }, (_, n) => first + n);

/** Runs one source through the real runner, and records what it hands to the pipeline and the store. */
export class Rig {
  readonly events: PostEvent[] = [];
  readonly deadLetters: DeadLetter[] = [];
  readonly conditions: SourceCondition[] = [];
  readonly outages: EndedOutage[] = [];
  saved: { cursor: never; coveredUntilMs: number } | undefined;
  /** Runs before each send, to delay it or fail it. */
  beforeSend = async () => {};
  private turn = new AbortController();
  private run = Promise.resolve();

  /** Takes settings, or what makes a source: each start makes a new one, as a new process would. */
  constructor(public settings: object | (() => Source)) {}

  start() {
    const ports = {
      transport: {
        send: async (topic: string, messages: never[]) => {
          await this.beforeSend();
          (topic === 'posts' ? this.events : this.deadLetters).push(...messages);
        },
      },
      state: {
        get: async () => this.saved,
        set: async (_: string, value: object) => void (this.saved = JSON.parse(JSON.stringify(value))),
      },
      sources: {
        report: async (condition: SourceCondition) => void this.conditions.push(condition),
        recordOutages: async (outages: EndedOutage[]) => void this.outages.push(...outages),
      },
    } as SourcePorts;
    const source = typeof this.settings === 'function' ? this.settings() : sourcesFrom(this.settings)[0];
    this.turn = new AbortController();
    this.run = runSource(source, ports, this.turn.signal);
    running.add(this);
    return this;
  }

  async stop() {
    running.delete(this);
    this.turn.abort();
    await this.run;
  }

  /** Makes the saved progress say that the source has been down for this long. */
  age(ms: number) {
    this.saved!.coveredUntilMs -= ms;
  }

  get posts() {
    return this.events.flatMap((event) => (event.type === 'post' ? event.post : []));
  }

  get ids() {
    return new Set(this.posts.map(({ id }) => id));
  }

  async delivers(ids: string[]) {
    await until(() => this.ids.size >= ids.length);
    expect(this.ids).toEqual(new Set(ids));
  }

  async reports(condition: Partial<Record<keyof SourceCondition, unknown>>) {
    await until(() => expect(this.conditions.at(-1)).toMatchObject(condition));
  }
}
