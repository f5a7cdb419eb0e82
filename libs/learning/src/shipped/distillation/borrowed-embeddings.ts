import type { Tensor2D } from '@tensorflow/tfjs-core';
import type { ModelDraft, Weight } from '#affect/model/manifest';
import type { Backend } from '#affect/network/backend';

export interface Borrowing {
  /** The words up to this rank were seen often enough to show how the teacher's vectors translate to ours. */
  wellKnown: number;
  ridge: number;
  /** The borrowed share of a row rises towards `most`, and is half of that at rank `halfAt`. */
  most: number;
  halfAt: number;
}

const WORD = /^[a-z][a-z']*$/;
const SOLVER_STEPS = 80;

/** The rows of the embedding that stand for one word each. */
export function wordRows({ vocabulary }: ModelDraft): number[] {
  return [...vocabulary.keys()].filter((row) => WORD.test(vocabulary[row]!));
}

/** Conjugate gradients for each column of `right`; TensorFlow.js has no solver. */
function solve({ tf }: Backend, matrix: Tensor2D, right: Tensor2D): Tensor2D {
  const dot = (one: Tensor2D, other: Tensor2D): Tensor2D => tf.add(tf.sum(tf.mul(one, other), 0, true), 1e-20);
  let [solution, residual, direction] = [tf.zerosLike(right), right, right];
  for (let step = 0; step < SOLVER_STEPS; step++) {
    const image = tf.matMul<Tensor2D>(matrix, direction);
    const before = dot(residual, residual);
    const length = tf.div(before, dot(direction, image));
    solution = tf.add(solution, tf.mul(length, direction));
    residual = tf.sub(residual, tf.mul(length, image));
    direction = tf.add(residual, tf.mul(tf.div(dot(residual, residual), before), direction));
  }
  return solution;
}

/**
 * Our corpora show most words too rarely to learn their feeling. A ridge regression from the teacher's vectors, one
 * for each of `wordRows`, to our rows gives each word what was learnt of the words like it.
 */
export function borrowEmbeddings(
  backend: Backend,
  model: ModelDraft,
  features: Weight,
  borrowing: Borrowing,
): ModelDraft {
  const { tf } = backend;
  const { wellKnown, ridge, most, halfAt } = borrowing;
  const rows = wordRows(model);
  const { shape, data: own } = model.weights.embedding!;
  const width = shape[1]!;
  const known = rows.filter((row) => row < wellKnown);

  const borrowed = tf.tidy(() => {
    const all = tf.tensor(features.data, features.shape);
    const inputs = tf.sub(all, tf.mean(tf.slice(all, 0, known.length), 0));
    const seen = tf.slice(inputs, 0, known.length);
    const outputs = tf.gather(tf.tensor(own, shape), known);
    const gram = tf.add<Tensor2D>(tf.matMul(seen, seen, true), tf.mul(tf.eye(features.shape[1]!), ridge));
    const translation = solve(backend, gram, tf.matMul(seen, outputs, true));
    return tf.add(tf.matMul(inputs, translation), tf.mean(outputs, 0)).dataSync<'float32'>();
  });

  const data = own.slice();
  rows.forEach((row, word) => {
    const share = (most * row) / (row + halfAt);
    for (let at = 0; at < width; at++)
      data[row * width + at]! += share * (borrowed[word * width + at]! - own[row * width + at]!);
  });
  return { ...model, weights: { ...model.weights, embedding: { shape, data } } };
}
