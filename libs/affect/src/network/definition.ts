import type { Tensor } from '@tensorflow/tfjs-core';
import type { NetworkConfig, Weight, Weights } from '../model/manifest.js';
import { type Direction, directionsOf, VAD_GRID } from '../model/weights.js';
import type { Backend, TensorFlow } from './backend.js';
import { lstm } from './lstm.js';

export type Sequence = readonly number[];

/** By name: the weights and, under `forward/inputs` and `backward/inputs`, a batch's embedded tokens. */
export type Tensors = Record<string, Tensor>;

const EXCLUDED = -1e9;

/** The embedding stays an array: a batch needs a few hundred of its rows, and a tensor's gradient would have all. */
export function weightTensors(tf: TensorFlow, weights: Weights): Tensors {
  const dense = Object.entries(weights).filter(([name]) => name !== 'embedding' && name !== VAD_GRID);
  return Object.fromEntries(dense.map(([name, { data, shape }]) => [name, tf.tensor(data, shape)]));
}

/**
 * Visits every token with its place in `[steps, batch]`. The backward direction reads each sequence reversed, so that
 * in both directions padding comes last and cannot reach a real token's state.
 */
export function forEachToken(
  sequences: readonly Sequence[],
  direction: Direction,
  visit: (id: number, place: number, row: number) => void,
): void {
  sequences.forEach((ids, row) => {
    for (let step = 0; step < ids.length; step++) {
      visit(ids[direction === 'forward' ? step : ids.length - 1 - step]!, step * sequences.length + row, row);
    }
  });
}

/** `[steps, batch, width]` */
export function embed(embedding: Weight, sequences: readonly Sequence[], direction: Direction): Weight {
  const width = embedding.shape[1]!;
  const steps = Math.max(1, ...sequences.map(({ length }) => length));
  const data = new Float32Array(steps * sequences.length * width);
  forEachToken(sequences, direction, (id, place) => {
    data.set(embedding.data.subarray(id * width, (id + 1) * width), place * width);
  });
  return { shape: [steps, sequences.length, width], data };
}

/** `[batch, 1, steps]`, from each sequence's length. An empty sequence is read as one token of zeros. */
function stepValues(tf: TensorFlow, lengths: number[], steps: number, of: (stepsLeft: number) => number): Tensor {
  const values = new Float32Array(lengths.length * steps);
  for (let at = 0; at < values.length; at++) values[at] = of((lengths[Math.floor(at / steps)] || 1) - (at % steps));
  return tf.tensor(values, [lengths.length, 1, steps]);
}

/** States `[batch, steps, hidden]` to parts of the pooled vector, each `[batch, hidden]`. */
function pool(tf: TensorFlow, states: Tensor, lengths: number[], attention: Tensor | undefined): Tensor[] {
  const [batch, steps, hidden] = states.shape as [number, number, number];
  const weighted = (shares: Tensor): Tensor => tf.reshape(tf.matMul(shares, states), [batch, hidden]);
  if (!attention) return [weighted(stepValues(tf, lengths, steps, (left) => (left === 1 ? 1 : 0)))];

  const mask = lengths.some((length) => length < steps)
    ? stepValues(tf, lengths, steps, (left) => (left > 0 ? 0 : EXCLUDED))
    : undefined;
  const products = tf.matMul(tf.reshape(states, [batch * steps, hidden]), tf.reshape(attention, [hidden, 1]));
  const scores = tf.reshape(products, [batch, 1, steps]);
  return [
    tf.max(mask ? tf.add(states, tf.reshape(mask, [batch, steps, 1])) : states, 1),
    weighted(tf.softmax(mask ? tf.add(scores, mask) : scores)),
  ];
}

/** The encoder: an LSTM and a pooling for each direction. Gives `[batch, pooled]`. */
export function encode(backend: Backend, network: NetworkConfig, tensors: Tensors, lengths: number[]): Tensor {
  const { tf } = backend;
  const parts = directionsOf(network).flatMap((direction) => {
    const part = (name: string): Tensor => tensors[`${direction}/${name}`]!;
    const weights = { kernel: part('kernel'), recurrent: part('recurrent'), bias: part('bias') };
    const states = tf.transpose(lstm(backend, part('inputs'), weights), [1, 0, 2]);
    return pool(tf, states, lengths, network.pooling === 'max-attention' ? part('attention') : undefined);
  });
  return tf.concat(parts, 1);
}

/** The heads: `[batch, pooled]` to the logits of them all, `[batch, outputs]`. */
export function project(tf: TensorFlow, tensors: Tensors, pooled: Tensor): Tensor {
  return tf.add(tf.matMul(pooled, tensors['output/kernel']!), tensors['output/bias']!);
}
