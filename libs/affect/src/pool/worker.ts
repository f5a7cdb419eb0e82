import { createRequire } from 'node:module';
import { workerData } from 'node:worker_threads';
import type * as Runtime from 'onnxruntime-node';
import { messageOf } from '#platform/user-error';
import type { Engine } from '../engines/engine.js';
import type { Model } from '../model/manifest.js';
import { type ExitGuard, holdingExit } from './exit-guard.js';
import { predictionReader } from './prediction-reader.js';
import type { Texts, Tokenised } from './reader.js';
import { scoreReader } from './score-reader.js';

const READERS = { scores: scoreReader, predictions: predictionReader };

export interface WorkerSetup {
  model: Model;
  reader: keyof typeof READERS;
  engine: 'cpu' | 'tensorflow';
}

export interface WorkerEngine extends Omit<Engine, 'run'> {
  /** Why onnxruntime-node did not load, where the reference engine stands in for it. */
  runtimeFault?: string;
}

const setup = workerData as WorkerSetup & { exitGuard: ExitGuard };
const reader = READERS[setup.reader](setup.model);
let opened: Promise<Engine & WorkerEngine> | undefined;
let lastRun: Promise<unknown> = Promise.resolve();

async function openEngine(): Promise<Engine & WorkerEngine> {
  let runtime: typeof Runtime | undefined;
  let runtimeFault: string | undefined;
  try {
    if (setup.engine === 'cpu') runtime = createRequire(import.meta.url)('onnxruntime-node') as typeof Runtime;
  } catch (error) {
    runtimeFault = messageOf(error).split('\n')[0];
  }
  if (runtime) return (await import('../engines/onnx/onnx-engine.js')).openOnnxEngine(runtime, setup.model);
  const { openTensorflowEngine } = await import('../engines/tensorflow-engine.js');
  return { ...(await openTensorflowEngine(setup.model)), runtimeFault };
}

/** Opened on first use: a worker that only feeds the GPU needs none. */
const engine = (): Promise<Engine & WorkerEngine> => (opened ??= holdingExit(setup.exitGuard, openEngine));

export async function describe(): Promise<WorkerEngine> {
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
    const logits = await holdingExit(setup.exitGuard, async () => (await engine()).run(sequences));
    return reader.finish(marks, logits);
  });
  lastRun = run.catch(() => undefined);
  return run;
}
