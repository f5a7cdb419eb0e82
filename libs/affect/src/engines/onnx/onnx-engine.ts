import type * as Runtime from 'moodwire-onnxruntime';
import { outputSize } from '../../model/heads.js';
import type { Model } from '../../model/manifest.js';
import { directionsOf } from '../../model/weights.js';
import type { Engine } from '../engine.js';
import { type Batch, batchesByLength, countOf, scatterRows, type Sequences, timeMajor } from '../sequences.js';
import { TokenSlots } from '../token-slots.js';
import { networkGraph, projectionGraph, SHUT } from './lstm-graphs.js';
import { OnnxGraph } from './onnx-graph.js';

/** A batch's working set stays in the processor's cache, and its padding costs less than one more batch would. */
const BATCH = { posts: 64, tokens: 2048, padding: 64 };
const TABLE_BYTES = 48 * 2 ** 20;
/** Posts are spread over worker threads, which is faster than spreading each small product. */
const ONE_THREAD = { intraOpNumThreads: 1, interOpNumThreads: 1, enableMemPattern: false };

/** The first session of a process also registers every operator, which takes longer than opening ours. */
export async function warmUp({ InferenceSession }: typeof Runtime): Promise<void> {
  const graph = new OnnxGraph('warmUp');
  graph.output(graph.apply('Identity', [graph.input('value', 'float32', [1])]));
  await (await InferenceSession.create(graph.toModel(), ONE_THREAD)).release();
}

/** The tuned CPU engine. One call of `run` must end before the next begins, as they share the table. */
export async function openOnnxEngine({ InferenceSession, Tensor }: typeof Runtime, model: Model): Promise<Engine> {
  const { network, heads } = model.manifest;
  const directions = directionsOf(network);
  const outputs = outputSize(heads);
  const rowSize = 4 * network.hiddenSize;
  const affordable = Math.floor(TABLE_BYTES / (directions.length * rowSize * Float32Array.BYTES_PER_ELEMENT));
  const capacity = Math.min(model.vocabulary.length, Math.max(affordable, 2 * BATCH.tokens, 2 * network.maxTokens));
  const tokenSlots = new TokenSlots(model.weights.embedding!, capacity);
  const tables = directions.map(() => new Float32Array(capacity * rowSize).fill(SHUT, 0, rowSize));
  const projection = await InferenceSession.create(projectionGraph(model), ONE_THREAD);
  const session = await InferenceSession.create(networkGraph(model), ONE_THREAD);

  /** Turns a batch's ids into slots, in place, and computes the rows that the tables lack. */
  async function fillTables({ ids, starts }: Sequences, { members }: Batch): Promise<void> {
    const spans = members.map((member) => ids.subarray(starts[member], starts[member + 1]));
    const { firstSlot, count, embeddings } = tokenSlots.assign(spans);
    if (count === 0) return;
    const rows = await projection.run({ embeddings: new Tensor(embeddings, [count, network.embeddingSize]) });
    projection.outputNames.forEach((name, index) => {
      tables[index]!.set(rows[name]!.data as Float32Array, firstSlot * rowSize);
    });
  }

  async function runBatch(slots: Sequences, batch: Batch): Promise<Float32Array> {
    const posts = batch.members.length;
    const feeds: Record<string, Runtime.Tensor> = {
      zeros: new Tensor(new Float32Array(posts * network.hiddenSize), [posts, network.hiddenSize]),
    };
    directions.forEach((direction, index) => {
      const laidOut = timeMajor(slots, batch, { reversed: direction === 'backward' });
      feeds[`${direction}Slots`] = new Tensor(laidOut, [batch.steps, posts]);
      feeds[`${direction}Table`] = new Tensor(tables[index]!, [capacity, rowSize]);
    });
    return (await session.run(feeds))[session.outputNames[0]!]!.data as Float32Array;
  }

  return {
    info: { engine: 'cpu', device: `${process.arch} processor, ONNX Runtime int8` },
    threadSafe: true,
    async run(sequences) {
      const logits = new Float32Array(countOf(sequences) * outputs);
      const slots = { ids: sequences.ids.slice(), starts: sequences.starts };
      for (const batch of batchesByLength(sequences, BATCH)) {
        await fillTables(slots, batch);
        scatterRows(await runBatch(slots, batch), batch, outputs, logits);
      }
      return logits;
    },
  };
}
