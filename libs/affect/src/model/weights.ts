import { outputSize } from './heads.js';
import type { ModelDraft, NetworkConfig, TensorEntry, Weight, Weights } from './manifest.js';

export type Direction = 'forward' | 'backward';

export const VAD_GRID = 'vadMap/grid';

export function directionsOf({ bidirectional }: NetworkConfig): Direction[] {
  return bidirectional ? ['forward', 'backward'] : ['forward'];
}

export function pooledSize(network: NetworkConfig): number {
  return directionsOf(network).length * network.hiddenSize * (network.pooling === 'last' ? 1 : 2);
}

/** Every weight of a model. The LSTM's are laid out as in Keras, with gates in the order input, forget, cell, output. */
export function weightShapes(manifest: ModelDraft['manifest'], vocabularySize: number): Record<string, number[]> {
  const { network, heads, vadMap } = manifest;
  const { embeddingSize, hiddenSize } = network;
  const shapes: Record<string, number[]> = { embedding: [vocabularySize, embeddingSize] };
  for (const direction of directionsOf(network)) {
    shapes[`${direction}/kernel`] = [embeddingSize, 4 * hiddenSize];
    shapes[`${direction}/recurrent`] = [hiddenSize, 4 * hiddenSize];
    shapes[`${direction}/bias`] = [4 * hiddenSize];
    if (network.pooling === 'max-attention') shapes[`${direction}/attention`] = [hiddenSize];
  }
  shapes['output/kernel'] = [pooledSize(network), outputSize(heads)];
  shapes['output/bias'] = [outputSize(heads)];
  if (vadMap) shapes[VAD_GRID] = [vadMap.levels ** vadMap.inputs.length, vadMap.blend.length];
  return shapes;
}

export function elementCount(shape: readonly number[]): number {
  return shape.reduce((product, length) => product * length, 1);
}

const bytesOf = (values: ArrayBufferView): Buffer => Buffer.from(values.buffer, values.byteOffset, values.byteLength);

function encodeRows({ shape, data }: Weight): Buffer {
  const [rows, width] = shape as [number, number];
  const scales = new Float32Array(rows);
  const levels = new Int8Array(data.length);
  for (let row = 0; row < rows; row++) {
    const start = row * width;
    let largest = 0;
    for (let at = start; at < start + width; at++) largest = Math.max(largest, Math.abs(data[at]!));
    const scale = (scales[row] = largest / 127 || 1);
    for (let at = start; at < start + width; at++) levels[at] = Math.round(data[at]! / scale);
  }
  return Buffer.concat([bytesOf(scales), bytesOf(levels)]);
}

/** The embedding is most of a model, and loses nothing measurable at one byte a value. */
export function encodeWeights(weights: Weights, names: string[]): { tensors: TensorEntry[]; bytes: Buffer } {
  const tensors = names.map((name): TensorEntry => ({
    name,
    shape: weights[name]!.shape,
    encoding: name === 'embedding' ? 'int8-rows' : 'float32',
  }));
  const parts = tensors.map(({ name, encoding }) =>
    encoding === 'float32' ? bytesOf(weights[name]!.data) : encodeRows(weights[name]!),
  );
  return { tensors, bytes: Buffer.concat(parts) };
}

export function decodeWeights(tensors: TensorEntry[], bytes: Buffer): Weights {
  let offset = bytes.byteOffset;
  const take = (length: number): ArrayBufferLike => bytes.buffer.slice(offset, (offset += length));

  function decodeRows([rows, width]: [number, number]): Float32Array {
    const scales = new Float32Array(take(4 * rows));
    const levels = new Int8Array(take(rows * width));
    const data = new Float32Array(levels.length);
    scales.forEach((scale, row) => {
      for (let at = row * width, end = at + width; at < end; at++) data[at] = levels[at]! * scale;
    });
    return data;
  }

  const weights: Weights = {};
  for (const { name, shape, encoding } of tensors) {
    const data =
      encoding === 'float32' ? new Float32Array(take(4 * elementCount(shape))) : decodeRows(shape as [number, number]);
    weights[name] = { shape, data };
  }
  return weights;
}
