import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';
import { packagePath } from '#platform/package-path';
import { setNativeVariables } from '../network/backend.js';
import type { Model, Weights } from '../model/manifest.js';
import { awaitWorkers, createExitGuard } from './exit-guard.js';
import type * as tasks from './worker.js';

type Tasks = typeof tasks;

export const TASKS_PER_WORKER = 2;
/** The main thread cannot feed more, and each has a table and a tokeniser of its own. */
const MOST_THREADS = 8;
/** A task is sent again when its worker dies; one that fails this often is at fault itself. */
const ATTEMPTS = 3;
/** Named with each task, not to the pool, so that a fault in loading it fails the task instead of stranding it. */
const WORKER_FILE = packagePath('dist/libs/affect/src/pool/worker.js');

/** All workers read one copy of the weights. */
function inSharedMemory(model: Model): Model {
  const weights: Weights = {};
  for (const [name, { shape, data }] of Object.entries(model.weights)) {
    weights[name] = { shape, data: new Float32Array(new SharedArrayBuffer(data.byteLength)) };
    weights[name].data.set(data);
  }
  return { ...model, weights };
}

/** Runs the functions of worker.ts on up to `threads` threads. All but the first start when the load asks for them. */
export class WorkerPool {
  private static early?: { pool: WorkerPool; warmedUp: Promise<unknown> };
  private readonly workers: Piscina;
  private readonly workerData: tasks.WorkerData = { exitGuard: createExitGuard() };
  private readonly onExit = (): void => awaitWorkers(this.workerData.exitGuard);

  private constructor(readonly threads = Math.min(availableParallelism(), MOST_THREADS)) {
    setNativeVariables();
    this.workers = new Piscina({
      workerData: this.workerData,
      env: process.env,
      execArgv: [],
      minThreads: 1,
      maxThreads: threads,
      concurrentTasksPerWorker: TASKS_PER_WORKER,
      idleTimeout: Infinity,
      recordTiming: false,
    });
    // Only a worker that dies while idle is reported here. It is replaced, and nothing was lost.
    this.workers.on('error', () => undefined);
    process.on('exit', this.onExit);
  }

  /** Starts the next pool's first worker now, so that it loads the CPU engine while this thread loads all the rest. */
  static startEarly(): void {
    const pool = new WorkerPool();
    // A fault comes up again when the engine is opened.
    WorkerPool.early = { pool, warmedUp: pool.run('warmUp').catch(() => undefined) };
  }

  static async open(setup: tasks.WorkerSetup, threads?: number): Promise<WorkerPool> {
    const early = threads === undefined ? WorkerPool.early : undefined;
    if (early) WorkerPool.early = undefined;
    const pool = early?.pool ?? new WorkerPool(threads);
    pool.workerData.setup = { ...setup, model: inSharedMemory(setup.model) };
    try {
      await early?.warmedUp;
      await pool.run('prepare', pool.workerData.setup);
      return pool;
    } catch (error) {
      await pool.close();
      throw error;
    }
  }

  async run<Name extends keyof Tasks>(
    name: Name,
    ...[input]: Parameters<Tasks[Name]>
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    for (let attempt = 1; ; attempt++) {
      try {
        return (await this.workers.run(input, { filename: WORKER_FILE, name })) as Awaited<ReturnType<Tasks[Name]>>;
      } catch (error) {
        if (attempt === ATTEMPTS) throw error;
      }
    }
  }

  async close(): Promise<void> {
    await this.workers.close();
    process.off('exit', this.onExit);
  }
}
