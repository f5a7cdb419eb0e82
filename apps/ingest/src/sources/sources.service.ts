import { Inject, Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { X } from '#formats/platforms/x-stream';
import { SETTINGS } from '#platform/settings/settings';
import type { SourceSettings } from '#platform/settings/source-settings';
import { SourcesRepository } from '#store/sources.repository';
import { StateRepository } from '#store/state.repository';
import { type Stop, Transport } from '#stream/transport';
import { runSource } from './runner/source-run.js';
import { sourcesOf } from './source-specs.js';
import { XDeletesSource } from './x-deletes.source.js';

/** Runs each configured source in exactly one of the ingest processes. */
@Injectable()
export class SourcesService implements OnApplicationBootstrap, OnModuleDestroy {
  private stops: Stop[] = [];

  constructor(
    @Inject(SETTINGS) private readonly settings: SourceSettings,
    private readonly transport: Transport,
    private readonly state: StateRepository,
    private readonly sources: SourcesRepository,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    const { transport, state, sources } = this;
    const configured = sourcesOf(this.settings);
    if (this.settings.xDeletes && configured.some(({ name }) => name === X)) {
      configured.push(new XDeletesSource(this.settings, sources));
    }
    await sources.retireAllBut(configured.map(({ name }) => name));
    this.stops = await Promise.all(
      configured.map((source) =>
        transport.runOnce(`source:${source.name}`, (turn) => runSource(source, { transport, state, sources }, turn)),
      ),
    );
  }

  async onModuleDestroy(): Promise<void> {
    await Promise.all(this.stops.map((stop) => stop()));
  }
}
