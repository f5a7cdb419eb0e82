import { Inject, Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { Counter, Gauge } from 'prom-client';
import { openScorer, type Scorer } from '#affect/scorer';
import type { Score } from '#contracts/score';
import { log } from '#platform/log';
import { registry } from '#platform/metrics';
import { SETTINGS, type Settings } from '#platform/settings/settings';

const scoredTexts = new Counter({
  name: 'moodwire_scores_total',
  help: 'Texts that went through the scorer',
  labelNames: ['status'],
  registers: [registry],
});
const engineInfo = new Gauge({
  name: 'moodwire_engine_info',
  help: 'The engine, device and model in use',
  labelNames: ['engine', 'device', 'model'],
  registers: [registry],
});

/** Holds the process's one scorer. */
@Injectable()
export class EngineService implements OnModuleInit, OnApplicationShutdown {
  private scorer?: Scorer;

  constructor(@Inject(SETTINGS) private readonly settings: Pick<Settings, 'engine' | 'model'>) {}

  /** The model's name and checksum, as its scores carry them. */
  get model(): string {
    return this.scorer!.info.model;
  }

  async onModuleInit(): Promise<void> {
    const { engine, model } = this.settings;
    this.scorer = await openScorer({ engine, modelDir: model, warn: (message) => log.warn(message) });
    log.info(this.scorer.info, 'engine ready');
    this.publishInfo();
  }

  async onApplicationShutdown(): Promise<void> {
    await this.scorer?.close();
  }

  async score(items: Parameters<Scorer['score']>[0]): Promise<Score[]> {
    const scores = await this.scorer!.score(items);
    const counts = new Map<string, number>();
    for (const { status } of scores) counts.set(status, (counts.get(status) ?? 0) + 1);
    for (const [status, count] of counts) scoredTexts.inc({ status }, count);
    // The engine can change under way, when a GPU is lost.
    this.publishInfo();
    return scores;
  }

  private publishInfo(): void {
    const { engine, device, model } = this.scorer!.info;
    engineInfo.reset();
    engineInfo.set({ engine, device, model }, 1);
  }
}
