import type { Tensor } from '@tensorflow/tfjs-core';
import type { ModelDraft, Weight, Weights } from '#affect/model/manifest';
import { directionsOf, pooledSize } from '#affect/model/weights';
import type { Backend } from '#affect/network/backend';
import {
  embed,
  encode,
  forEachToken,
  project,
  type Sequence,
  type Tensors,
  weightTensors,
} from '#affect/network/definition';
import { MARKERS } from '#affect/text/lexer';
import type { Example } from './example.js';
import { lossOf, type LossWeights } from './loss.js';
import type { Random } from './random.js';

/** Rates, each 0 if absent. */
export interface Dropout {
  /** Whole tokens, which become the unknown word. */
  word?: number;
  /** Columns of the embedding, the same for all of a text's tokens. */
  embedding?: number;
  /** Units of the state that the LSTM feeds back, the same for all steps and texts of a batch. */
  recurrent?: number;
  /** Values of the pooled vector. */
  output?: number;
}

export interface Gradients {
  loss: number;
  dense: Record<string, Float32Array>;
  /** Only the rows of the embedding that the batch used. */
  rows: Map<number, Float32Array>;
}

export interface StepOptions extends LossWeights {
  backend: Backend;
  dropout?: Dropout;
}

/** Differentiates the loss of the heads over `pooledOf`, by every one of `sources`. */
function differentiate(
  { manifest }: ModelDraft,
  sources: Weights,
  pooledOf: (tensors: Tensors) => Tensor,
  batch: readonly Example[],
  options: StepOptions,
  random: Random,
): Omit<Gradients, 'rows'> {
  const { tf } = options.backend;
  const result: Omit<Gradients, 'rows'> = { loss: 0, dense: {} };
  tf.tidy(() => {
    const tensors = weightTensors(tf, sources);
    const gradients = tf.grads(() => {
      const pooled = pooledOf(tensors);
      const mask = tf.tensor(random.dropoutMask(pooled.size, options.dropout?.output ?? 0), pooled.shape);
      const logits = project(tf, tensors, tf.mul(pooled, mask));
      const { value, gradient } = lossOf(manifest.heads, logits.dataSync<'float32'>(), batch, options);
      result.loss = value;
      // This sum has the loss's own gradient by the logits, from where TensorFlow.js carries it back.
      return tf.sum(tf.mul(logits, tf.tensor(gradient, logits.shape)));
    })(Object.values(tensors));
    Object.keys(tensors).forEach((name, index) => (result.dense[name] = gradients[index]!.dataSync<'float32'>()));
  });
  return result;
}

/** `[batch, pooled]`, of examples that carry their features. */
export function stackFeatures(model: ModelDraft, examples: readonly Example[]): Weight {
  const width = pooledSize(model.manifest.network);
  const data = new Float32Array(examples.length * width);
  examples.forEach(({ features }, row) => data.set(features!, row * width));
  return { shape: [examples.length, width], data };
}

export function headWeights({ weights }: ModelDraft): Weights {
  return { 'output/kernel': weights['output/kernel']!, 'output/bias': weights['output/bias']! };
}

/** For a frozen encoder. */
export function headGradients(
  model: ModelDraft,
  batch: readonly Example[],
  options: StepOptions,
  random: Random,
): Gradients {
  const { data, shape } = stackFeatures(model, batch);
  const pooledOf = (): Tensor => options.backend.tf.tensor(data, shape);
  return { ...differentiate(model, headWeights(model), pooledOf, batch, options, random), rows: new Map() };
}

function dropWords({ vocabulary }: ModelDraft, batch: readonly Example[], rate: number, random: Random): Sequence[] {
  const unknown = vocabulary.indexOf(MARKERS.unknown);
  // The few tokens of a very short text are all that its label rests on.
  return batch.map(({ ids }) => (ids.length < 4 ? ids : ids.map((id) => (random.next() < rate ? unknown : id))));
}

export function networkGradients(
  model: ModelDraft,
  batch: readonly Example[],
  options: StepOptions,
  random: Random,
): Gradients {
  const { backend, dropout = {} } = options;
  const { tf } = backend;
  const { network } = model.manifest;
  const { embeddingSize: width, hiddenSize } = network;
  const directions = directionsOf(network);
  const sequences = dropWords(model, batch, dropout.word ?? 0, random);
  const lengths = sequences.map(({ length }) => length);
  const columnMask = random.dropoutMask(batch.length * width, dropout.embedding ?? 0);

  const sources = { ...model.weights };
  for (const direction of directions) {
    const { data } = (sources[`${direction}/inputs`] = embed(model.weights.embedding!, sequences, direction));
    for (let step = 0; step < data.length; step += columnMask.length) {
      for (let at = 0; at < columnMask.length; at++) data[step + at]! *= columnMask[at]!;
    }
  }

  function pooledOf(tensors: Tensors): Tensor {
    const masked = { ...tensors };
    // Dropping a unit of the fed-back state is dropping its row of the recurrent kernel, which a fused LSTM allows.
    for (const name of dropout.recurrent ? directions.map((direction) => `${direction}/recurrent`) : []) {
      masked[name] = tf.mul(
        tensors[name]!,
        tf.tensor(random.dropoutMask(hiddenSize, dropout.recurrent!), [hiddenSize, 1]),
      );
    }
    return encode(backend, network, masked, lengths);
  }

  const { loss, dense } = differentiate(model, sources, pooledOf, batch, options, random);
  const rows = new Map<number, Float32Array>();
  for (const direction of directions) {
    const byInput = dense[`${direction}/inputs`]!;
    delete dense[`${direction}/inputs`];
    forEachToken(sequences, direction, (id, place, text) => {
      let row = rows.get(id);
      if (!row) rows.set(id, (row = new Float32Array(width)));
      for (let at = 0; at < width; at++) row[at]! += byInput[place * width + at]! * columnMask[text * width + at]!;
    });
  }
  return { loss, dense, rows };
}
