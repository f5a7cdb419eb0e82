import { workerData } from 'node:worker_threads';
import type { Model } from '../model/manifest.js';
import { type ExitGuard, holdingExit } from './exit-guard.js';
import { predictionReader } from './prediction-reader.js';
import type { Reader, Texts, Tokenised } from './reader.js';
import { scoreReader } from './score-reader.js';
import { openEngine, warmUpRuntime, type WorkerEngine } from './worker-engine.js';

const READERS = { scores: scoreReader, predictions: predictionReader };

export interface WorkerSetup {
  model: Model;
  reader: keyof typeof READERS;
  engine: 'cpu' | 'tensorflow';
}

export interface WorkerData {
  exitGuard: ExitGuard;
  /** A pool's first worker starts without it, and gets it through `prepare`. */
  setup?: WorkerSetup;
}

const data = workerData as WorkerData;
let reader: Reader;
let opened: Promise<WorkerEngine> | undefined;
let lastRun: Promise<unknown> = Promise.resolve();

if (data.setup) prepare(data.setup);

/** Opened on first use: a worker that only feeds the GPU needs none. */
function engine(): Promise<WorkerEngine> {
  return (opened ??= holdingExit(data.exitGuard, () => openEngine(data.setup!.engine, data.setup!.model)));
}

export function warmUp(): Promise<void> {
  return holdingExit(data.exitGuard, warmUpRuntime);
}

export function prepare(setup: WorkerSetup): void {
  data.setup = setup;
  reader = READERS[setup.reader](setup.model);
}

export async function describe(): Promise<Omit<WorkerEngine, 'run'>> {
  const { info, threadSafe, runtimeFault } = await engine();
  return { info, threadSafe, runtimeFault };
}

export function tokenise(texts: Texts): Promise<Tokenised> {
  return reader.tokenise(texts);
}

export async function finish({ marks, logits }: { marks: Uint8Array; logits: Float32Array }): Promise<Float32Array> {
  return reader.finish(marks, logits);
}

/** The whole job on this thread. A second batch is sent early, so that no worker waits for the main thread. */
export function compute(texts: Texts): Promise<Float32Array> {
  const run = lastRun.then(async () => {
    const { sequences, marks } = await tokenise(texts);
    const logits = await holdingExit(data.exitGuard, async () => (await engine()).run(sequences));
    return reader.finish(marks, logits);
  });
  lastRun = run.catch(() => undefined);
  return run;
}
