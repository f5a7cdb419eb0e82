import { messageOf, UserError } from '#platform/user-error';
import type { EngineInfo } from '../engines/engine.js';
import { GpuProcess, mayHaveCard } from '../engines/gpu/gpu-process.js';
import { type Model, modelId } from '../model/manifest.js';
import { readModel, SHIPPED_MODEL } from '../model/model-folder.js';
import { BatchQueue } from './batch-queue.js';
import type { Texts } from './reader.js';
import { TASKS_PER_WORKER, WorkerPool } from './worker-pool.js';
import type { WorkerSetup } from './worker.js';

export interface EngineOptions {
  engine?: 'auto' | EngineInfo['engine'];
  /** The shipped model unless given. */
  modelDir?: string;
  /** The most worker threads to start. */
  threads?: number;
  /** Standard error unless given. */
  warn?: (message: string) => void;
}

export interface RunnerInfo extends EngineInfo {
  model: string;
}

export interface Item {
  text: string;
  title?: string;
  lang?: string;
}

/** Makes one text's result from the rows that a worker returns for a batch. */
export type RowDecoder<Result> = (rows: Float32Array, index: number) => Result;

const BATCH_SIZES = { fullSize: 256, largestSize: 2048 };

export function loadModel({ modelDir }: EngineOptions): Promise<Model> {
  return readModel(modelDir ?? SHIPPED_MODEL);
}

/** Takes texts through the workers and the chosen engine, and moves the work to the CPU if the GPU fails. */
export class Runner<Result> {
  /** Changes in place when the engine does. */
  readonly info: RunnerInfo;
  private readonly choice: NonNullable<EngineOptions['engine']>;
  private readonly warn: (message: string) => void;
  private readonly queue: BatchQueue<Item, Result>;
  private gpu?: GpuProcess;
  private isGpuReady = false;
  private isGpuSought = false;
  private leavingGpu?: Promise<unknown>;
  private closing?: Promise<void>;

  private constructor(
    private readonly model: Model,
    private readonly pool: WorkerPool,
    private readonly decode: RowDecoder<Result>,
    options: EngineOptions,
  ) {
    this.choice = options.engine ?? 'auto';
    this.warn = options.warn ?? ((message) => process.stderr.write(`${message}\n`));
    this.info = { engine: 'cpu', device: '', model: modelId(model.manifest) };
    const limits = { running: TASKS_PER_WORKER * pool.threads, ...BATCH_SIZES };
    this.queue = new BatchQueue(limits, (items) => this.process(items));
  }

  static async open<Result>(
    model: Model,
    reader: WorkerSetup['reader'],
    decode: RowDecoder<Result>,
    options: EngineOptions,
  ): Promise<Runner<Result>> {
    const engine = options.engine === 'tensorflow' ? 'tensorflow' : 'cpu';
    const runner = new Runner(
      model,
      await WorkerPool.open({ model, reader, engine }, options.threads),
      decode,
      options,
    );
    try {
      await runner.start();
      return runner;
    } catch (error) {
      await runner.stop();
      throw error;
    }
  }

  run(items: readonly Item[]): Promise<Result[]> {
    return this.closing ? Promise.reject(new Error('The scoring engine is closed.')) : this.queue.run(items);
  }

  /** Answers the calls already made, then ends the workers. */
  close(): Promise<void> {
    return (this.closing ??= this.queue.drained().then(() => this.stop()));
  }

  private async start(): Promise<void> {
    if (this.choice !== 'gpu') return this.useWorkersEngine();
    await this.useGpu({ allowSoftware: true }).catch((error: unknown) => {
      throw new UserError(`The GPU engine cannot start: ${messageOf(error)}. Use --engine cpu or auto.`);
    });
  }

  private async stop(): Promise<void> {
    this.isGpuReady = false;
    await Promise.all([this.gpu?.close(), this.pool.close()]);
  }

  private async useWorkersEngine(): Promise<void> {
    const { info, threadSafe, runtimeFault } = await this.pool.run('describe');
    Object.assign(this.info, info);
    // The pool starts a second worker only when the first is full.
    if (!threadSafe) this.queue.limits.running = TASKS_PER_WORKER;
    if (runtimeFault === undefined) return;
    this.warn(
      `onnxruntime-node did not load (${runtimeFault}), so the much slower TensorFlow.js engine is scoring. ` +
        'Repeat the "npm install" of Moodwire with --ignore-scripts --include=optional.',
    );
  }

  private async useGpu({ allowSoftware }: { allowSoftware: boolean }): Promise<void> {
    this.gpu = new GpuProcess((fault) => this.leaveGpu(fault));
    Object.assign(this.info, await this.gpu.open(this.model, allowSoftware));
    this.isGpuReady = true;
  }

  /** `auto` looks for a card once, when there is first work for one, and scores on the CPU meanwhile or without one. */
  private seekGpu(): void {
    if (!this.isGpuSought && mayHaveCard()) this.useGpu({ allowSoftware: false }).catch(() => undefined);
    this.isGpuSought = true;
  }

  private async process(items: Item[]): Promise<Result[]> {
    const texts: Texts = {
      texts: items.map(({ title, text }) => (title ? `${title}\n${text}` : text)),
      languages: items.map(({ lang }) => lang),
    };
    const suitsGpu = this.choice === 'gpu' || items.length >= BATCH_SIZES.fullSize;
    if (suitsGpu && this.choice === 'auto') this.seekGpu();
    const rows = await (suitsGpu && this.isGpuReady ? this.computeOnGpu(texts) : this.pool.run('compute', texts));
    await this.leavingGpu;
    return items.map((_, index) => this.decode(rows, index));
  }

  private async computeOnGpu(texts: Texts): Promise<Float32Array> {
    const { sequences, marks } = await this.pool.run('tokenise', texts);
    const logits = await this.gpu!.run(sequences).catch(() => undefined);
    return logits ? this.pool.run('finish', { marks, logits }) : this.pool.run('compute', texts);
  }

  private leaveGpu(fault: Error): void {
    if (!this.isGpuReady) return;
    this.isGpuReady = false;
    this.warn(`The GPU (${this.info.device}) was lost: ${fault.message}. Scoring continues on the CPU.`);
    // Should the CPU's engine fail to open too, each batch reports that.
    this.leavingGpu = this.useWorkersEngine().catch(() => undefined);
  }
}
