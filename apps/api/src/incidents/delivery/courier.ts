import { Inject, Injectable } from '@nestjs/common';
import type { Alerts } from '#contracts/incidents';
import { log } from '#platform/log';
import { pause, repeat } from '#platform/repeat';
import type { AlertSettings } from '#platform/settings/alert-settings';
import { SETTINGS } from '#platform/settings/settings';
import { DeliveriesRepository, type Delivery } from '#store/deliveries.repository';
import { StateRepository } from '#store/state.repository';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../detector/tally.js';
import { type Destination, destinationsOf } from './destinations.js';
import { type Notice, NoticesService } from './notices.service.js';

const POLL_MS = 3000;
/** Slack takes one message a second. */
const BETWEEN_MESSAGES_MS = 1000;
const RETRY_AFTER_MS = [5000, 30_000, 5 * MINUTE_MS, 30 * MINUTE_MS, 2 * HOUR_MS];
const GIVE_UP_AFTER_MS = 3 * DAY_MS;
const STANDINGS = 'alert-destinations';

/** By destination. A new one gets no notices from before its time. */
type Standings = Record<string, { since: number; gone?: string }>;

/** Brings each notice to each destination, and goes on after a restart where it left off. */
@Injectable()
export class Courier {
  private readonly destinations: Destination[];

  constructor(
    @Inject(SETTINGS) settings: AlertSettings,
    private readonly notices: NoticesService,
    private readonly deliveries: DeliveriesRepository,
    private readonly state: StateRepository,
  ) {
    this.destinations = destinationsOf(settings);
  }

  async health(): Promise<Alerts['destinations']> {
    const [recent, standings] = await Promise.all([this.deliveries.recent(), this.state.get<Standings>(STANDINGS)]);
    return this.destinations.map(({ id, name }) => ({
      name,
      fault: standings?.[id]?.gone ?? recent.findLast(({ destination }) => destination === id)?.fault ?? null,
    }));
  }

  run(signal: AbortSignal): Promise<void> {
    return repeat('deliveries', signal, async () => {
      const known = (await this.state.get<Standings>(STANDINGS)) ?? {};
      const standings = Object.fromEntries(this.destinations.map(({ id }) => [id, known[id] ?? { since: Date.now() }]));
      if (JSON.stringify(standings) !== JSON.stringify(known)) await this.state.set(STANDINGS, standings);
      const recent = this.destinations.length > 0 ? await this.deliveries.recent() : [];
      // Each has a loop of its own, so that a slow one holds up no other.
      await Promise.all(this.destinations.map((destination) => this.serve(destination, standings, recent, signal)));
      while (!signal.aborted) await pause(HOUR_MS, signal);
    });
  }

  private serve(
    destination: Destination,
    standings: Standings,
    recent: Delivery[],
    signal: AbortSignal,
  ): Promise<void> {
    const standing = standings[destination.id]!;
    const own = recent.filter((delivery) => delivery.destination === destination.id);
    const tried = new Map(own.map((delivery) => [delivery.notice, delivery]));
    const isDue = ({ id }: Notice): boolean => !tried.has(id) || (tried.get(id)!.retry_ms ?? Infinity) <= Date.now();
    let unsaved: Delivery | undefined;

    return repeat(`deliveries to ${destination.name}`, signal, async () => {
      if (unsaved) await this.deliveries.put(unsaved);
      unsaved = undefined;
      const since = Math.max(standing.since, Date.now() - GIVE_UP_AFTER_MS);
      const notice = standing.gone ? undefined : (await this.notices.since(since)).find(isDue);
      if (!notice) return pause(POLL_MS, signal);

      const failure = await destination.send(notice.id, await notice.compose(), signal);
      if (failure && signal.aborted) return;
      const attempts = (tried.get(notice.id)?.attempts ?? 0) + 1;
      const backoffMs = RETRY_AFTER_MS[Math.min(attempts, RETRY_AFTER_MS.length) - 1]! * (0.8 + Math.random() * 0.4);
      const quietMs = Math.min(Math.max((failure?.quietUntil ?? 0) - Date.now(), BETWEEN_MESSAGES_MS), DAY_MS);
      unsaved = {
        destination: destination.id,
        notice: notice.id,
        attempts,
        attempted_ms: Date.now(),
        retry_ms: failure?.kind === 'passing' ? Date.now() + Math.round(Math.max(backoffMs, quietMs)) : null,
        fault: failure?.fault ?? null,
      };
      tried.set(notice.id, unsaved);
      if (failure)
        log.warn({ destination: destination.name, attempts, reason: failure.fault }, 'a notice did not arrive');
      await this.deliveries.put(unsaved);
      unsaved = undefined;
      if (failure?.kind === 'gone') {
        standing.gone = failure.fault;
        await this.state.set(STANDINGS, standings);
      }
      await pause(quietMs, signal);
    });
  }
}
