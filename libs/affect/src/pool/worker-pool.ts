import { Piscina } from 'piscina';
import { packagePath } from '#platform/package-path';
import type { Model, Weights } from '../model/manifest.js';
import type * as tasks from './worker.js';

type Tasks = typeof tasks;

export const TASKS_PER_WORKER = 2;
/** A task is sent again when its worker dies; one that fails this often is at fault itself. */
const ATTEMPTS = 3;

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

  constructor(setup: tasks.WorkerSetup, threads: number) {
    this.workers = new Piscina({
      filename: packagePath('dist/libs/affect/src/pool/worker.js'),
      name: 'compute',
      workerData: { ...setup, model: inSharedMemory(setup.model) },
      env: process.env,
      minThreads: 1,
      maxThreads: threads,
      concurrentTasksPerWorker: TASKS_PER_WORKER,
      idleTimeout: Infinity,
      recordTiming: false,
    });
    // Only a worker that dies while idle is reported here. It is replaced, and nothing was lost.
    this.workers.on('error', () => undefined);
  }

  async run<Name extends keyof Tasks>(
    name: Name,
    ...[input]: Parameters<Tasks[Name]>
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    for (let attempt = 1; ; attempt++) {
      try {
        return (await this.workers.run(input, { name })) as Awaited<ReturnType<Tasks[Name]>>;
      } catch (error) {
        if (attempt === ATTEMPTS) throw error;
      }
    }
  }

  close(): Promise<void> {
    return this.workers.close();
  }
}
