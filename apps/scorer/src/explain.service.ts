import { ConflictException, Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Explainer } from '#affect/explain/explainer';
import type { Item } from '#affect/pool/runner';
import type { ExplainedScore, Score } from '#contracts/score';
import { log } from '#platform/log';
import { SETTINGS, type Settings } from '#platform/settings/settings';
import { EngineService } from './engine.service.js';

/** Explains on one thread, which starts with the first request: a server that is never asked pays nothing. */
@Injectable()
export class ExplainService implements OnApplicationShutdown {
  private opened?: Promise<Explainer>;

  constructor(
    @Inject(SETTINGS) private readonly settings: Pick<Settings, 'engine' | 'model'>,
    private readonly engine: EngineService,
  ) {}

  async onApplicationShutdown(): Promise<void> {
    await (await this.opened?.catch(() => undefined))?.close();
  }

  async explain(items: Item[], scores: Score[]): Promise<ExplainedScore[]> {
    this.opened ??= this.open().catch((error: unknown) => {
      this.opened = undefined;
      throw error;
    });
    const targets = scores.map(({ emotion }) => emotion);
    const explanations = await (await this.opened).explain(items, targets);
    return scores.map((score, at) => ({ ...score, explanation: explanations[at] }));
  }

  private async open(): Promise<Explainer> {
    const { engine, model } = this.settings;
    const explainer = await Explainer.open({ engine, modelDir: model, threads: 1, warn: (line) => log.warn(line) });
    if (explainer.model === this.engine.model) return explainer;
    await explainer.close();
    throw new ConflictException(
      `the model's folder now holds ${explainer.model}, while ${this.engine.model} is scoring; restart the server`,
    );
  }
}
