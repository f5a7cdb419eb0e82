import { Piscina } from 'piscina';
import { packagePath } from '#platform/package-path';
import { setNativeVariables } from '../network/backend.js';
import type { Model, Weights } from '../model/manifest.js';
import { awaitWorkers, createExitGuard } from './exit-guard.js';
import type * as tasks from './worker.js';

type Tasks = typeof tasks;

export const TASKS_PER_WORKER = 2;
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
  private readonly workers: Piscina;
  private readonly exitGuard = createExitGuard();
  private readonly onExit = (): void => awaitWorkers(this.exitGuard);

  constructor(setup: tasks.WorkerSetup, threads: number) {
    setNativeVariables();
    this.workers = new Piscina({
      workerData: { ...setup, model: inSharedMemory(setup.model), exitGuard: this.exitGuard },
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
