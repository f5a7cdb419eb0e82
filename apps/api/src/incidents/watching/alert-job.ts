import { Inject, Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import type { Incident } from '#contracts/incidents';
import { pause, repeat } from '#platform/repeat';
import type { AlertSettings } from '#platform/settings/alert-settings';
import { SETTINGS } from '#platform/settings/settings';
import { IncidentsRepository } from '#store/incidents.repository';
import { type Stop, Transport } from '#stream/transport';
import { Courier } from '../delivery/courier.js';
import { CHECK_SECONDS } from '../detector/watch.js';
import type { IncidentRecord } from '../incident-record.js';
import { MonitorWatcher } from './monitor-watcher.js';
import { SourceWatcher } from './source-watcher.js';

interface Watcher {
  resume(latest: IncidentRecord[]): void;
  check(signal: AbortSignal): Promise<void>;
}

/** Watches and delivers in one api server, for all of them. */
@Injectable()
export class AlertJob implements OnApplicationBootstrap, OnModuleDestroy {
  private stop?: Stop;

  constructor(
    @Inject(SETTINGS) private readonly settings: Pick<AlertSettings, 'alertCheckSeconds'>,
    private readonly transport: Transport,
    private readonly incidents: IncidentsRepository<IncidentRecord>,
    private readonly monitors: MonitorWatcher,
    private readonly sources: SourceWatcher,
    private readonly courier: Courier,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    this.stop = await this.transport.runOnce('alerts', async (signal) => {
      await Promise.all([
        this.keepChecking('monitor', this.monitors, signal),
        this.keepChecking('source', this.sources, signal),
        this.courier.run(signal),
      ]);
    });
  }

  async onModuleDestroy(): Promise<void> {
    await this.stop?.();
  }

  /** After a failure a watcher starts from the store again, since a write that failed may still have landed. */
  private keepChecking(kind: Incident['kind'], watcher: Watcher, signal: AbortSignal): Promise<void> {
    const intervalMs = (this.settings.alertCheckSeconds ?? CHECK_SECONDS) * 1000;
    const untilNextCheck = (): Promise<void> => pause(intervalMs - (Date.now() % intervalMs), signal);
    return repeat(`${kind} alerts`, signal, async () => {
      await untilNextCheck();
      if (signal.aborted) return;
      watcher.resume((await this.incidents.latestOfEachSubject()).filter((record) => record.kind === kind));
      for (; !signal.aborted; await untilNextCheck()) await watcher.check(signal);
    });
  }
}
