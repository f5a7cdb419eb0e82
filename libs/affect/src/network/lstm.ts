import type { GradSaveFunc, Tensor } from '@tensorflow/tfjs-core';
import type { Backend, TensorFlow } from './backend.js';

export interface LstmWeights {
  kernel: Tensor;
  recurrent: Tensor;
  bias: Tensor;
}

/** What the fused operation needs of tfjs-node's backend. */
interface NativeBackend {
  binding: Record<'TF_ATTR_TYPE' | 'TF_ATTR_BOOL' | 'TF_FLOAT' | 'TF_INT32' | 'TF_INT64', number> & {
    createTensor(shape: number[], dtype: number, values: Int32Array): number;
  };
  createOutputTensor(handle: { id: number; shape: number[]; dtype: number }): Tensor;
  executeMultipleOutputs(operation: string, attributes: object[], inputs: Tensor[], outputs: number): Tensor[];
}

/** From ordinary operations. The inputs of all steps are multiplied at once, which leaves the loop one product. */
function portableLstm(tf: TensorFlow, inputs: Tensor, { kernel, recurrent, bias }: LstmWeights): Tensor {
  const [steps, batch, width] = inputs.shape as [number, number, number];
  const fed = tf.add(tf.matMul(tf.reshape(inputs, [steps * batch, width]), kernel), bias);
  let hidden: Tensor = tf.zeros([batch, recurrent.shape[0]!]);
  let cell = hidden;
  const states = tf.unstack(tf.reshape(fed, [steps, batch, -1])).map((step) => {
    const gates = tf.split(tf.add(step, tf.matMul(hidden, recurrent)), 4, 1);
    const [input, forget, candidate, output] = gates as [Tensor, Tensor, Tensor, Tensor];
    cell = tf.add(tf.mul(tf.sigmoid(forget), cell), tf.mul(tf.sigmoid(input), tf.tanh(candidate)));
    return (hidden = tf.mul(tf.sigmoid(output), tf.tanh(cell)));
  });
  return tf.stack(states);
}

/** TensorFlow's own BlockLSTM, which runs a whole sequence, or its gradient, in one native call. */
function fusedLstm(tf: TensorFlow, inputs: Tensor, { kernel, recurrent, bias }: LstmWeights): Tensor {
  const native = tf.backend() as unknown as NativeBackend;
  const { binding } = native;
  const [steps, batch] = inputs.shape as [number, number];
  const hiddenSize = recurrent.shape[0]!;
  const attributes = [
    { name: 'T', type: binding.TF_ATTR_TYPE, value: binding.TF_FLOAT },
    { name: 'use_peephole', type: binding.TF_ATTR_BOOL, value: false },
  ];

  function run(operation: string, outputs: number, [x, w, b, ...rest]: Tensor[]): Tensor[] {
    // TensorFlow.js has no int64, so the handle is wrapped as int32, which lets `tidy` free it.
    const id = binding.createTensor([], binding.TF_INT64, Int32Array.of(steps, 0));
    const length = native.createOutputTensor({ id, shape: [], dtype: binding.TF_INT32 });
    const start = tf.zeros([batch, hiddenSize]);
    const peephole = tf.zeros([hiddenSize]);
    const operands = [length, x!, start, start, w!, peephole, peephole, peephole, b!, ...rest];
    return native.executeMultipleOutputs(operation, attributes, operands, outputs);
  }

  return tf.customGrad((...operands) => {
    const save = operands.pop() as GradSaveFunc;
    const gatesAndStates = run('BlockLSTMV2', 7, operands as Tensor[]);
    save([...(operands as Tensor[]), ...gatesAndStates]);
    const gradFunc = (gradient: Tensor, saved: Tensor[]): Tensor[] => {
      const [x, , , w, , , , b] = run('BlockLSTMGradV2', 8, [...saved, tf.fill(gradient.shape, 0), gradient]);
      return [x!, w!, b!];
    };
    return { value: gatesAndStates[6]!, gradFunc };
  })(inputs, tf.concat([kernel, recurrent]), bias);
}

/** Inputs `[steps, batch, width]` to states `[steps, batch, hidden]`, from a zero state. */
export function lstm({ tf, name }: Backend, inputs: Tensor, weights: LstmWeights): Tensor {
  return (name === 'tensorflow' ? fusedLstm : portableLstm)(tf, inputs, weights);
}
