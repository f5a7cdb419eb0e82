import { outputSize } from '../model/heads.js';
import type { Model } from '../model/manifest.js';
import { loadBackend } from '../network/backend.js';
import { Network } from '../network/network.js';
import type { Engine } from './engine.js';
import { batchesByLength, countOf, scatterRows } from './sequences.js';

const BATCH = { posts: 256, tokens: 8192, padding: 512 };

/** The reference engine: the network that training uses, in float32. */
export async function openTensorflowEngine(model: Model): Promise<Engine> {
  const backend = await loadBackend();
  const network = new Network(backend, model);
  const outputs = outputSize(model.manifest.heads);
  return {
    info: { engine: 'tensorflow', device: backend.description },
    // The native binding is one for the whole process, and has threads of its own.
    threadSafe: backend.name === 'wasm',
    async run(sequences) {
      const { ids, starts } = sequences;
      const logits = new Float32Array(countOf(sequences) * outputs);
      for (const batch of batchesByLength(sequences, BATCH)) {
        const lists = batch.members.map((member) => [...ids.subarray(starts[member], starts[member + 1])]);
        scatterRows(network.logits(lists), batch, outputs, logits);
      }
      return logits;
    },
  };
}
