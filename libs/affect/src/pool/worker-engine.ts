import { createRequire } from 'node:module';
import type * as Runtime from 'moodwire-onnxruntime';
import { messageOf } from '#platform/user-error';
import type { Engine } from '../engines/engine.js';
import type { Model } from '../model/manifest.js';

export interface WorkerEngine extends Engine {
  /** Why ONNX Runtime did not load, where the reference engine stands in for it. */
  runtimeFault?: string;
}

const loadRuntime = (): typeof Runtime => createRequire(import.meta.url)('moodwire-onnxruntime') as typeof Runtime;
const loadOnnxEngine = (): Promise<typeof import('../engines/onnx/onnx-engine.js')> =>
  import('../engines/onnx/onnx-engine.js');

/** As much of opening the CPU engine as needs no model. */
export async function warmUpRuntime(): Promise<void> {
  await (await loadOnnxEngine()).warmUp(loadRuntime());
}

export async function openEngine(name: 'cpu' | 'tensorflow', model: Model): Promise<WorkerEngine> {
  let runtime: typeof Runtime | undefined;
  let runtimeFault: string | undefined;
  try {
    if (name === 'cpu') runtime = loadRuntime();
  } catch (error) {
    runtimeFault = messageOf(error).split('\n')[0];
  }
  if (runtime) return (await loadOnnxEngine()).openOnnxEngine(runtime, model);
  const { openTensorflowEngine } = await import('../engines/tensorflow-engine.js');
  return { ...(await openTensorflowEngine(model)), runtimeFault };
}
