import { setImmediate } from 'node:timers/promises';
import type { ModelDraft, Weights } from '#affect/model/manifest';
import { pooledSize } from '#affect/model/weights';
import type { Backend } from '#affect/network/backend';
import { project, weightTensors } from '#affect/network/definition';
import { type AdamState, applyAdam } from './adam.js';
import { Checkpoint } from './checkpoint.js';
import { batchByLength, type Example } from './example.js';
import { headGradients, headWeights, networkGradients, stackFeatures, type StepOptions } from './gradients.js';
import { lossOf } from './loss.js';
import { predictFeatures, predictLogits } from './predict.js';
import { Random } from './random.js';

export type { Example } from './example.js';

export interface Validation {
  examples: readonly Example[];
  /** Stops after this many epochs without a better score. */
  patience?: number;
  /** Of the examples' logits, `[examples, outputs]`; higher is better. Minus the loss if absent. */
  score?: (logits: Float32Array) => number;
}

export interface EpochReport {
  /** From 1. */
  epoch: number;
  loss: number;
  /** On the validation examples. */
  score?: number;
}

export interface Progress {
  /** From 1. */
  epoch: number;
  /** Examples of this epoch. */
  done: number;
  total: number;
  loss: number;
}

export interface TrainOptions extends StepOptions {
  epochs: number;
  seed: number;
  batchSize?: number;
  learningRate?: number;
  /** `learningRate` if absent; 0 freezes the embedding. */
  embeddingLearningRate?: number;
  /** Raises the rates over the first steps, then lowers them in a line to zero at the end of the last epoch. */
  decay?: boolean;
  /** Trains the heads alone, on features that are computed once. */
  freezeEncoder?: boolean;
  /** Validates and returns a moving average of the weights over about this many steps. */
  averaging?: number;
  /** The weights of the best epoch are returned; without it, those of the last. */
  validation?: Validation;
  /** A file, written after every epoch. The same run resumes from it, to the same result; the caller removes it. */
  checkpoint?: string;
  onProgress?: (progress: Progress) => void;
  onEpoch?: (report: EpochReport, model: ModelDraft) => void | Promise<void>;
}

export interface Trained {
  model: ModelDraft;
  history: EpochReport[];
  bestEpoch: number;
}

interface RunState {
  weights: Weights;
  adam: AdamState;
  average?: Weights;
  best?: { epoch: number; score: number; weights: Weights };
  history: EpochReport[];
}

const WARM_UP_STEPS = 100;
/** Averaging passes over the whole embedding, so it is not done at every step. */
const AVERAGE_EVERY = 25;

function copyOf(weights: Weights): Weights {
  return Object.fromEntries(
    Object.entries(weights).map(([name, { shape, data }]) => [name, { shape, data: data.slice() }]),
  );
}

function updateAverage(state: RunState, span: number): void {
  const share = Math.min(1, AVERAGE_EVERY / Math.min(span, state.adam.step));
  for (const [name, { data: average }] of Object.entries((state.average ??= copyOf(state.weights)))) {
    const { data } = state.weights[name]!;
    for (let at = 0; at < data.length; at++) average[at]! += share * (data[at]! - average[at]!);
  }
}

function withFeatures(backend: Backend, model: ModelDraft, examples: readonly Example[]): Example[] {
  const width = pooledSize(model.manifest.network);
  const features = predictFeatures(
    backend,
    model,
    examples.map(({ ids }) => ids),
  );
  return examples.map((example, row) => ({ ...example, features: features.subarray(row * width, (row + 1) * width) }));
}

function validate(model: ModelDraft, { examples, score }: Validation, options: TrainOptions): number {
  const { tf } = options.backend;
  const fromFeatures = (): Float32Array => {
    const { data, shape } = stackFeatures(model, examples);
    return project(tf, weightTensors(tf, headWeights(model)), tf.tensor(data, shape)).dataSync<'float32'>();
  };
  const logits = options.freezeEncoder
    ? tf.tidy(fromFeatures)
    : predictLogits(
        options.backend,
        model,
        examples.map(({ ids }) => ids),
      );
  return score ? score(logits) : -lossOf(model.manifest.heads, logits, examples, options).value;
}

/** Returns the mean loss. Its randomness comes from the seed and the epoch alone, so a resumed run is the same run. */
async function runEpoch(
  model: ModelDraft,
  state: RunState,
  examples: readonly Example[],
  options: TrainOptions,
): Promise<number> {
  const { batchSize = 32, learningRate = 0.001, embeddingLearningRate = learningRate, freezeEncoder } = options;
  const epoch = state.history.length + 1;
  const random = new Random(options.seed, epoch);
  const lengthOf = ({ ids }: Example): number => (freezeEncoder ? 0 : ids.length);
  const batches = random.shuffled(batchByLength(random.shuffled(examples), batchSize, lengthOf));
  const warmUp = Math.min(WARM_UP_STEPS, (batches.length * options.epochs) / 10);
  let [done, totalLoss] = [0, 0];

  for (const batch of batches) {
    const gradients = (freezeEncoder ? headGradients : networkGradients)(model, batch, options, random);
    const remaining = 1 - (epoch - 1 + done / examples.length) / options.epochs;
    const pace = options.decay ? Math.min(remaining, (state.adam.step + 1) / warmUp) : 1;
    applyAdam(state.weights, state.adam, gradients, {
      dense: pace * learningRate,
      embedding: pace * embeddingLearningRate,
    });
    if (options.averaging && state.adam.step % AVERAGE_EVERY === 0) updateAverage(state, options.averaging);

    done += batch.length;
    totalLoss += gradients.loss * batch.length;
    options.onProgress?.({ epoch, done, total: examples.length, loss: totalLoss / done });
    // Lets signals and output through.
    await setImmediate();
  }
  return totalLoss / done;
}

/** Trains a copy of `start`. Where `examples` is a function, it is asked for each epoch's, counting from 0. */
export async function train(
  start: ModelDraft,
  examples: readonly Example[] | ((epoch: number) => readonly Example[]),
  options: TrainOptions,
): Promise<Trained> {
  const { backend, checkpoint: path, validation: given, ...settings } = options;
  const prepare = (rows: readonly Example[]): readonly Example[] =>
    options.freezeEncoder ? withFeatures(backend, start, rows) : rows;
  const first = typeof examples === 'function' ? examples(0) : examples;
  const checkpoint = path
    ? new Checkpoint<RunState>(path, start, settings, [...first, ...(given?.examples ?? [])])
    : undefined;
  const state = (await checkpoint?.read()) ?? {
    weights: copyOf(start.weights),
    adam: { step: 0, moments: {} },
    history: [],
  };
  const validation = given && { ...given, examples: prepare(given.examples) };
  const { history } = state;
  const isStale = (): boolean => history.length - (state.best?.epoch ?? 0) >= (validation?.patience ?? Infinity);
  let current: readonly Example[] | undefined;

  while (history.length < options.epochs && !(state.best && isStale())) {
    if (typeof examples !== 'function') current ??= prepare(examples);
    else current = prepare(history.length === 0 ? first : examples(history.length));
    const loss = await runEpoch({ ...start, weights: state.weights }, state, current, options);

    const model = { ...start, weights: state.average ?? state.weights };
    const report = { epoch: history.length + 1, loss, score: validation && validate(model, validation, options) };
    history.push(report);
    if (report.score !== undefined && report.score > (state.best?.score ?? -Infinity)) {
      state.best = { epoch: report.epoch, score: report.score, weights: copyOf(model.weights) };
    }
    await checkpoint?.write(state);
    await options.onEpoch?.(report, model);
  }

  const weights = state.best?.weights ?? state.average ?? state.weights;
  return { model: { ...start, weights }, history, bestEpoch: state.best?.epoch ?? history.length };
}
