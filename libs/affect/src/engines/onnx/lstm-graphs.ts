import type { Model, Weight } from '../../model/manifest.js';
import { type Direction, directionsOf } from '../../model/weights.js';
import { ELEMENT, OnnxGraph } from './onnx-graph.js';
import { quantiseColumns } from './quantise.js';

/** As a gate's input this shuts the gate; added to a state or an attention score, it takes it out of the pooling. */
export const SHUT = -10_000;

const addWeight = (graph: OnnxGraph, { data, shape }: Weight): string => graph.constant(data, shape);

/** `embeddings` [tokens, E] to the gates' inputs [tokens, 4H], one output for each direction. */
export function projectionGraph({ manifest: { network }, weights }: Model): Uint8Array {
  const graph = new OnnxGraph('projection');
  const embeddings = graph.input('embeddings', 'float32', ['tokens', network.embeddingSize]);
  for (const direction of directionsOf(network)) {
    const parameters = ['kernel', 'bias'].map((name) => addWeight(graph, weights[`${direction}/${name}`]!));
    graph.output(graph.apply('Gemm', [embeddings, ...parameters]));
  }
  return graph.toModel();
}

/**
 * One step of one direction. ONNX Runtime's own int8 LSTM cannot take its gates' inputs from a table, and it scales
 * the state by the batch's range. A state lies within ±1, so a fixed scale serves and no post affects another.
 */
function stepGraph({ manifest: { network }, weights }: Model, direction: Direction, table: string): OnnxGraph {
  const step = new OnnxGraph(`${direction}Step`);
  const pools = network.pooling === 'max-attention';
  const hidden = step.input(`${direction}Hidden`, 'float32', ['posts', network.hiddenSize]);
  const cell = step.input(`${direction}Cell`, 'float32', ['posts', network.hiddenSize]);
  const largest = pools && step.input(`${direction}Largest`, 'float32', ['posts', network.hiddenSize]);
  const slots = step.input(`${direction}StepSlots`, 'int32', ['posts']);
  const mask = pools && step.input(`${direction}StepMask`, 'float32', ['posts', 1]);

  const recurrent = weights[`${direction}/recurrent`]!;
  const { levels, scales } = quantiseColumns(recurrent);
  const scale = step.constant(Float32Array.of(1 / 127), []);
  const zero = step.constant(Uint8Array.of(128), []);
  const fromState = step.apply('com.microsoft:MatMulIntegerToFloat', [
    step.apply('QuantizeLinear', [hidden, scale, zero]),
    step.constant(levels, recurrent.shape),
    scale,
    step.constant(scales, [scales.length]),
    zero,
  ]);
  const gates = step.apply('Add', [fromState, step.apply('Gather', [table, slots])]);
  const [input, forget, candidate, output] = step.applyMany(4, 'Split', [gates], { axis: 1 });

  const gated = (gate: string, value: string): string => step.apply('Mul', [step.apply('Sigmoid', [gate]), value]);
  const nextCell = step.apply('Add', [gated(forget!, cell), gated(input!, step.apply('Tanh', [candidate!]))]);
  const nextHidden = gated(output!, step.apply('Tanh', [nextCell]));
  step.output(nextHidden);
  step.output(nextCell);
  if (largest && mask) {
    // A running maximum is several times faster than ReduceMax over the steps.
    step.output(step.apply('Max', [largest, step.apply('Add', [nextHidden, mask])]));
    step.output(step.apply('Identity', [nextHidden]));
  }
  return step;
}

/** One direction's part of the pooled vector: its last state, or its maximum and its attention-weighted mean. */
function addDirection(graph: OnnxGraph, model: Model, direction: Direction, zeros: string): string[] {
  const { hiddenSize, pooling } = model.manifest.network;
  const table = graph.input(`${direction}Table`, 'float32', ['slots', 4 * hiddenSize]);
  const slots = graph.input(`${direction}Slots`, 'int32', ['steps', 'posts']);
  const body = stepGraph(model, direction, table);
  if (pooling === 'last') {
    return graph.applyMany(2, 'Scan', [zeros, zeros, slots], { body, num_scan_inputs: 1 }).slice(0, 1);
  }

  const scalar = (value: number): string => graph.constant(Float32Array.of(value), []);
  const isToken = graph.apply('Cast', [graph.apply('Unsqueeze', [slots, graph.integers(2)])], { to: ELEMENT.bool });
  const mask = graph.apply('Where', [isToken, scalar(0), scalar(SHUT)]);
  const inputs = [zeros, zeros, graph.apply('Add', [zeros, scalar(SHUT)]), slots, mask];
  const [, , largest, states] = graph.applyMany(4, 'Scan', inputs, { body, num_scan_inputs: 2 });
  const attention = graph.constant(model.weights[`${direction}/attention`]!.data, [hiddenSize, 1]);
  const scores = graph.apply('Add', [graph.apply('MatMul', [states!, attention]), mask]);
  const weighted = graph.apply('Mul', [states!, graph.apply('Softmax', [scores], { axis: 0 })]);
  return [largest!, graph.apply('ReduceSum', [weighted, graph.integers(0)], { keepdims: 0 })];
}

/**
 * The network from the table of gate inputs on, to logits [posts, outputs]. It takes `zeros` [posts, H] and, for each
 * direction, `…Table` [slots, 4H] and `…Slots` [steps, posts] in reading order. Padding comes first, and its row of
 * the table shuts the gates, so the state is still zero at a post's first token.
 */
export function networkGraph(model: Model): Uint8Array {
  const { network } = model.manifest;
  const graph = new OnnxGraph('network');
  const zeros = graph.input('zeros', 'float32', ['posts', network.hiddenSize]);
  const pooled = directionsOf(network).flatMap((direction) => addDirection(graph, model, direction, zeros));
  const heads = ['kernel', 'bias'].map((name) => addWeight(graph, model.weights[`output/${name}`]!));
  graph.output(graph.apply('Gemm', [graph.apply('Concat', pooled, { axis: 1 }), ...heads]));
  return graph.toModel();
}
