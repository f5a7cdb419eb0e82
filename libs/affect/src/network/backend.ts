import type * as core from '@tensorflow/tfjs-core';
import type * as layers from '@tensorflow/tfjs-layers';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { cachePath } from '#platform/cache-path';
import { messageOf } from '#platform/user-error';

export type TensorFlow = typeof core & Pick<typeof layers, 'layers'>;

export interface Backend {
  /** A native package brings its own copy of TensorFlow.js, so code takes the library from here and never imports it. */
  tf: TensorFlow;
  name: 'tensorflow' | 'wasm';
  /** Whether a card is really in use. The GPU package runs on the CPU, silently, when it lacks CUDA. */
  gpu: boolean;
  /** For people: what runs, and why a native package that is installed does not. */
  description: string;
}

const GPU_PACKAGE = '@tensorflow/tfjs-node-gpu';
const require = createRequire(import.meta.url);

function nativePackages(): string[] {
  const gpuFolders = (require.resolve.paths(GPU_PACKAGE) ?? []).map((folder) => join(folder, GPU_PACKAGE));
  // scripts/setup-tensorflow.sh builds the second.
  return [...gpuFolders, cachePath('tensorflow/node_modules/@tensorflow/tfjs-node')].filter(existsSync);
}

/** A worker's environment never reaches the native library, so the main thread calls this before it starts one. */
export function setNativeVariables(): void {
  process.env.TF_CPP_MIN_LOG_LEVEL ??= '2';
  // The default matrix product corrupts memory when a signal interrupts it. Eigen's does not, and is as fast.
  process.env.TENSORFLOW_USE_CUSTOM_CONTRACTION_KERNEL ??= 'false';
}

function loadNative(folder: string): Backend {
  // The native packages still call two functions that Node has removed or deprecated.
  const util = require('node:util') as Record<string, unknown>;
  util.isNullOrUndefined = (value: unknown) => value == null;
  util.isArray = Array.isArray;
  setNativeVariables();

  const tf = require(folder) as TensorFlow;
  const { isUsingGpuDevice: gpu, isGPUPackage } = tf.backend() as unknown as Record<string, boolean>;
  const device = gpu ? 'the GPU' : `the CPU${isGPUPackage ? ` (${GPU_PACKAGE} found no usable card)` : ''}`;
  return { tf, name: 'tensorflow', gpu: gpu === true, description: `native TensorFlow on ${device}` };
}

async function loadWebAssembly(failures: string[]): Promise<Backend> {
  // Loading the layers also registers the gradients of the core's operations.
  const { layers } = require('@tensorflow/tfjs-layers') as TensorFlow;
  const tf = { ...(require('@tensorflow/tfjs-core') as typeof core), layers };
  require('@tensorflow/tfjs-backend-wasm');
  if (!(await tf.setBackend('wasm'))) throw new Error("TensorFlow.js's WebAssembly backend did not start.");
  return { tf, name: 'wasm', gpu: false, description: ['TensorFlow.js on WebAssembly', ...failures].join('; ') };
}

function load(wanted: string | undefined): Backend | Promise<Backend> {
  const failures: string[] = [];
  for (const folder of wanted === 'wasm' ? [] : nativePackages()) {
    try {
      return loadNative(folder);
    } catch (error) {
      failures.push(`${folder} did not load: ${messageOf(error).split('\n')[0]}`);
    }
  }
  return loadWebAssembly(failures);
}

let loaded: Backend | Promise<Backend> | undefined;

/** The fastest backend that loads, unless `wanted` is `wasm`. The first call decides for the whole thread. */
export async function loadBackend(wanted = process.env.MOODWIRE_TENSORFLOW): Promise<Backend> {
  return (loaded ??= load(wanted));
}
