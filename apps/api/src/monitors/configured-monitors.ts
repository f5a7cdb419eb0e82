import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import { hash } from 'node:crypto';
import { SETTINGS, type Settings } from '#platform/settings/settings';
import { UserError } from '#platform/user-error';
import { MonitorsRepository } from '#store/monitors.repository';
import { QueryError } from '#store/search/query';

/** Brings the monitors of the config file into the store. Replicas with the same file write the same records. */
@Injectable()
export class ConfiguredMonitors implements OnModuleInit {
  constructor(
    @Inject(SETTINGS) private readonly settings: Pick<Settings, 'monitors'>,
    private readonly monitors: MonitorsRepository,
  ) {}

  async onModuleInit(): Promise<void> {
    const catalogue = await this.monitors.catalogue();
    for (const { name, query } of this.settings.monitors) {
      const id = catalogue.monitor(name)?.id ?? hash('sha256', name).slice(0, 20);
      const stored = catalogue.monitor(id);
      if (stored?.name === name && stored.query === query) continue;
      try {
        await this.monitors.putMonitor(id, { name, query, fromConfig: true });
      } catch (error) {
        throw error instanceof QueryError ? new UserError(`the monitor ${name}: ${error.message}`) : error;
      }
    }
  }
}
