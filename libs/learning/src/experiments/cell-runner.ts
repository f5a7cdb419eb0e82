import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Model } from '#affect/model/manifest';
import { readModel, writeModel } from '#affect/model/model-folder';
import { loadBackend } from '#affect/network/backend';
import { packagePath } from '#platform/package-path';
import { BASELINE_GRID, runBaseline } from '../baselines/baselines.js';
import { loadSentiment140 } from '../corpora/sentiment-corpora.js';
import { classesOf, splitByText, type SplitDataset } from '../supervised/dataset.js';
import { fitNetwork, lexiconOf, testNetwork } from '../supervised/fit-network.js';
import type { Report } from '../supervised/report.js';
import { BENCHMARKS } from './benchmarks.js';
import { type BenchmarkName, type Cell, METHODS, PRETRAINING } from './plan.js';
import { type CellResult, figuresOf } from './results.js';

export interface RunnerOptions {
  corpora: string;
  /** Where the sentiment model is kept between runs. */
  work: string;
  log(message: string): void;
}

const hashOf = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 12);

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** Runs cells of the first paper's tables, and loads what they share once. */
export class CellRunner {
  private readonly loaded = new Map<string, unknown>();

  constructor(private readonly options: RunnerOptions) {}

  async keyOf({ benchmark, method }: Cell): Promise<string> {
    const { title: _title, on: _on, ...settings } = METHODS[method];
    const data = this.once(`hash ${benchmark}`, () => hashOf(this.data(benchmark)));
    if ('baseline' in settings) return hashOf([data, settings, BASELINE_GRID]);
    const origin =
      settings.from === 'default' ? (await this.shipped()).manifest.checksum : settings.from && this.sentiment().key;
    return hashOf([data, settings, origin]);
  }

  async run(cell: Cell): Promise<CellResult> {
    const data = this.data(cell.benchmark);
    const measure = await this.prepare(cell, data);
    const before = cpuSeconds();
    const { chosen, dev, test } = await measure();
    return {
      ...cell,
      key: await this.keyOf(cell),
      rows: [data.train.length, data.dev.length, data.test.length],
      chosen,
      dev: figuresOf(dev),
      test: figuresOf(test),
      cpuSeconds: Math.round(cpuSeconds() - before),
    };
  }

  /** Loads what the cell starts from, so that shared work is not counted as the cell's. */
  private async prepare(
    { method: name, seed }: Cell,
    data: SplitDataset,
  ): Promise<() => Promise<{ chosen: object; dev: Report; test: Report }>> {
    const method = METHODS[name];
    if ('baseline' in method) {
      return async () => {
        const { settings, ...reports } = runBaseline(method.baseline, data, seed);
        return { chosen: settings, ...reports };
      };
    }
    const { recipe, from } = method;
    const backend = await loadBackend();
    const start = await (from === 'default'
      ? this.shipped()
      : from === 'sentiment'
        ? this.pretrained()
        : lexiconOf(data.train, recipe.embeddings));
    return async () => {
      const { model, bestEpoch, history } = await fitNetwork(data, { backend, seed, recipe, start });
      return {
        chosen: { epoch: bestEpoch, of: history.length },
        dev: testNetwork(backend, model, data, data.dev),
        test: testNetwork(backend, model, data, data.test),
      };
    };
  }

  private once<Value>(name: string, load: () => Value): Value {
    if (!this.loaded.has(name)) this.loaded.set(name, load());
    return this.loaded.get(name) as Value;
  }

  private data(benchmark: BenchmarkName): SplitDataset {
    return this.once(benchmark, () => BENCHMARKS[benchmark](this.options.corpora));
  }

  private shipped(): Promise<Model> {
    return this.once('shipped', () => readModel(packagePath('models/default')));
  }

  private sentiment(): { data: SplitDataset; key: string } {
    return this.once('sentiment', () => {
      const data = splitByText(classesOf(loadSentiment140(this.options.corpora)), { dev: 0.02, test: 0 }, 1);
      return { data, key: hashOf([data, PRETRAINING]) };
    });
  }

  private async pretrained(): Promise<Model> {
    const { data, key } = this.sentiment();
    const folder = join(this.options.work, `sentiment-${key}`);
    if (existsSync(join(folder, 'manifest.json'))) return readModel(folder);
    const checkpoint = `${folder}.checkpoint`;
    const { model } = await fitNetwork(data, {
      backend: await loadBackend(),
      seed: 1,
      recipe: PRETRAINING,
      start: await lexiconOf(data.train, PRETRAINING.embeddings),
      checkpoint,
      onEpoch: ({ epoch, score }) =>
        this.options.log(`Pre-training on sentiment, epoch ${epoch}: F1 ${score?.toFixed(3)}`),
    });
    const written = await writeModel(folder, model);
    await rm(checkpoint);
    return written;
  }
}
