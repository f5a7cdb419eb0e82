import { outputSize } from '../../model/heads.js';
import type { Model } from '../../model/manifest.js';
import { directionsOf, pooledSize } from '../../model/weights.js';
import type { Engine } from '../engine.js';
import { type Batch, batchesByLength, countOf, scatterRows, type Sequences, timeMajor } from '../sequences.js';
import { TokenSlots } from '../token-slots.js';
import { type Card, checked, compile, upload } from './gpu-device.js';
import { foldShader, GROUP_POSTS, headsShader, lstmShader, TILE, workgroupBytes } from './shaders.js';

const GATES = 4;
const FLOAT_BYTES = 4;
const HALF_BYTES = 2;

/** One weight of every direction, end to end. With `gates`, each unit's four gates lie side by side. */
function joinDirections({ manifest: { network }, weights }: Model, name: string, gates = GATES): Float32Array {
  const parts = directionsOf(network).map((direction) => weights[`${direction}/${name}`]!.data);
  const { hiddenSize } = network;
  const size = parts[0]!.length;
  return Float32Array.from({ length: parts.length * size }, (_, at) => {
    const column = at % (gates * hiddenSize);
    const rowStart = (at % size) - column;
    return parts[Math.floor(at / size)]![rowStart + (column % gates) * hiddenSize + Math.floor(column / gates)]!;
  });
}

/** The groups' slots end to end, and the step at which each group starts. */
function layOut(slots: Sequences, groups: Batch[]): [laidOut: Int32Array, groupStarts: Int32Array] {
  const groupStarts = new Int32Array(groups.length + 1);
  groups.forEach(({ steps }, index) => (groupStarts[index + 1] = groupStarts[index]! + steps));
  const laidOut = new Int32Array(groupStarts[groups.length]! * GROUP_POSTS);
  groups.forEach((group, index) => {
    laidOut.set(timeMajor(slots, group, { width: GROUP_POSTS }), groupStarts[index]! * GROUP_POSTS);
  });
  return [laidOut, groupStarts];
}

/** Puts the model on the card. The function returned submits a run, and gives the buffer to read its logits from. */
function loadModel(device: GPUDevice, model: Model): (sequences: Sequences, groups: Batch[]) => GPUBuffer {
  const { manifest, vocabulary, weights } = model;
  const { hiddenSize, pooling } = manifest.network;
  const directions = directionsOf(manifest.network).length;
  const outputs = outputSize(manifest.heads);
  const storage = (size: number): GPUBuffer =>
    device.createBuffer({ size, usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC });

  const tokenSlots = new TokenSlots(weights.embedding!, vocabulary.length);
  const table = storage(vocabulary.length * directions * GATES * hiddenSize * HALF_BYTES);
  const inputWeights = ['kernel', 'bias'].map((name) => upload(device, joinDirections(model, name)));
  const exact = joinDirections(model, 'recurrent');
  const scale = exact.reduce((largest, weight) => Math.max(largest, Math.abs(weight)), 1);
  const levels = Int16Array.from(exact, (weight) => Math.round((weight / scale) * 0x7fff));
  const recurrent = upload(device, levels);
  const attention = pooling === 'last' ? [] : [upload(device, joinDirections(model, 'attention', 1))];
  const headWeights = ['kernel', 'bias'].map((name) => upload(device, weights[`output/${name}`]!.data));
  const fold = compile(device, foldShader(manifest));
  const lstm = compile(device, lstmShader(manifest, scale));
  const heads = compile(device, headsShader(manifest));

  return ({ ids, starts }, groups) => {
    const slots = { ids: ids.slice(), starts };
    const { firstSlot, count, embeddings } = tokenSlots.assign([slots.ids]);
    const newTokens = count > 0 ? [embeddings, Int32Array.of(firstSlot)].map((values) => upload(device, values)) : [];
    const posts = groups.length * GROUP_POSTS;
    const inputs = layOut(slots, groups).map((values) => upload(device, values));
    const pooled = storage(posts * pooledSize(manifest.network) * FLOAT_BYTES);
    const logits = storage(posts * outputs * FLOAT_BYTES);
    const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
    const readable = device.createBuffer({ size: logits.size, usage });

    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    if (count > 0) {
      fold(pass, [...newTokens, ...inputWeights, table], [hiddenSize / TILE.columns, count / TILE.rows, directions]);
    }
    lstm(pass, [...inputs, table, recurrent, pooled, ...attention], [groups.length, directions]);
    heads(pass, [pooled, ...headWeights, logits], [outputs / TILE.columns, posts / TILE.rows]);
    pass.end();
    encoder.copyBufferToBuffer(logits, 0, readable, 0, logits.size);
    device.queue.submit([encoder.finish()]);
    for (const buffer of [...newTokens, ...inputs, pooled, logits]) buffer.destroy();
    return readable;
  };
}

/** The WebGPU engine. Calls of `run` should overlap: the next is packed while the card works on the last. */
export async function openGpuEngine(card: Card, model: Model): Promise<Engine> {
  const { hiddenSize } = model.manifest.network;
  const { maxComputeInvocationsPerWorkgroup: threads, maxComputeWorkgroupStorageSize: bytes } = card.device.limits;
  if (hiddenSize > threads || workgroupBytes(hiddenSize) > bytes) {
    throw new Error(`the model's ${hiddenSize} hidden units are too many for ${card.name}`);
  }
  const outputs = outputSize(model.manifest.heads);
  const submit = await checked(card.device, () => loadModel(card.device, model));

  return {
    info: { engine: 'gpu', device: card.name },
    threadSafe: false,
    async run(sequences) {
      const logits = new Float32Array(countOf(sequences) * outputs);
      const groups = batchesByLength(sequences, { posts: GROUP_POSTS });
      if (groups.length === 0) return logits;
      const readable = await checked(card.device, () => submit(sequences, groups));
      await readable.mapAsync(GPUMapMode.READ);
      const rows = new Float32Array(readable.getMappedRange());
      groups.forEach((group, at) => scatterRows(rows.subarray(at * GROUP_POSTS * outputs), group, outputs, logits));
      readable.destroy();
      return logits;
    },
  };
}
