import { headOffsets, outputSize } from '#affect/model/heads';
import type { Head, ModelDraft, NetworkConfig, Weights } from '#affect/model/manifest';
import { elementCount, VAD_GRID, weightShapes } from '#affect/model/weights';
import { UserError } from '#platform/user-error';
import { Random } from './random.js';

export type WordVectors = ReadonlyMap<string, Float32Array>;

export interface ModelPlan {
  name: string;
  network: NetworkConfig;
  heads: Head[];
  vocabulary: string[];
  seed: number;
  /** They fill the first columns of their words' rows; all else starts at random. */
  vectors?: WordVectors;
}

function initialValues(name: string, shape: number[], random: Random): Float32Array {
  const count = elementCount(shape);
  if (name === 'embedding') return random.uniform(count, 0.05);
  if (shape.length === 2) return random.uniform(count, Math.sqrt(6 / (shape[0]! + shape[1]!)));
  const values = new Float32Array(count);
  // An open forget gate lets gradients reach early tokens from the first step.
  return name.endsWith('ward/bias') ? values.fill(1, count / 4, count / 2) : values;
}

export function createModel({ name, network, heads, vocabulary, seed, vectors }: ModelPlan): ModelDraft {
  const manifest = { name, network, heads, recipe: {} };
  const random = new Random(seed);
  const weights: Weights = {};
  for (const [weight, shape] of Object.entries(weightShapes(manifest, vocabulary.length))) {
    weights[weight] = { shape, data: initialValues(weight, shape, random) };
  }
  vocabulary.forEach((word, row) => {
    const vector = vectors?.get(word);
    if (!vector) return;
    if (vector.length > network.embeddingSize) {
      throw new UserError(`These word vectors need an embedding size of at least ${vector.length}.`);
    }
    weights.embedding!.data.set(vector, row * network.embeddingSize);
  });
  return { manifest, vocabulary, weights };
}

/** The same encoder under other heads. A head keeps its weights if the model has one of that name, kind and labels. */
export function withHeads(model: ModelDraft, heads: Head[], seed: number): ModelDraft {
  const { name, network, recipe, heads: oldHeads } = model.manifest;
  const { [VAD_GRID]: _grid, ...weights } = model.weights;
  const [oldKernel, oldBias] = [weights['output/kernel']!, weights['output/bias']!];
  const [rows, oldWidth] = oldKernel.shape as [number, number];
  const width = outputSize(heads);
  const kernel = new Random(seed).uniform(rows * width, 0.02);
  const bias = new Float32Array(width);

  const identity = ({ name, kind, labels }: Head): string => JSON.stringify([name, kind, labels]);
  const oldOffsets = headOffsets(oldHeads);
  headOffsets(heads).forEach((to, index) => {
    const head = heads[index]!;
    const from = oldOffsets[oldHeads.findIndex((old) => identity(old) === identity(head))];
    if (from === undefined) return;
    const end = from + head.labels.length;
    bias.set(oldBias.data.subarray(from, end), to);
    for (let row = 0; row < rows; row++) {
      kernel.set(oldKernel.data.subarray(row * oldWidth + from, row * oldWidth + end), row * width + to);
    }
  });
  weights['output/kernel'] = { shape: [rows, width], data: kernel };
  weights['output/bias'] = { shape: [width], data: bias };
  return { manifest: { name, network, heads, recipe }, vocabulary: model.vocabulary, weights };
}

/** Makes a regression head that was trained on standardised targets answer in the original units. */
export function rescaleHead(model: ModelDraft, name: string, means: number[], deviations: number[]): ModelDraft {
  const { heads } = model.manifest;
  const offset = headOffsets(heads)[heads.findIndex((head) => head.name === name)]!;
  const width = outputSize(heads);
  const [kernel, bias] = [model.weights['output/kernel']!, model.weights['output/bias']!];
  const scaled = (value: number, at: number): number => value * (deviations[(at % width) - offset] ?? 1);
  const shifted = (value: number, at: number): number => scaled(value, at) + (means[at - offset] ?? 0);
  const weights = {
    ...model.weights,
    'output/kernel': { ...kernel, data: kernel.data.map(scaled) },
    'output/bias': { ...bias, data: bias.data.map(shifted) },
  };
  return { ...model, weights };
}
