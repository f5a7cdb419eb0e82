import { headOffsets, outputSize, ownValues } from '#affect/model/heads';
import type { ModelDraft } from '#affect/model/manifest';
import { pooledSize } from '#affect/model/weights';
import type { Backend } from '#affect/network/backend';
import type { Sequence } from '#affect/network/definition';
import { Network } from '#affect/network/network';
import { Tokeniser } from '#affect/text/tokeniser';
import { batchByLength } from './example.js';

/** For each head by its name, one value for each label. */
export type Answers = Record<string, number[]>;

const BATCH_SIZE = 64;

function predict(
  backend: Backend,
  model: ModelDraft,
  sequences: readonly Sequence[],
  output: 'logits' | 'features',
): Float32Array {
  const width = output === 'logits' ? outputSize(model.manifest.heads) : pooledSize(model.manifest.network);
  const result = new Float32Array(sequences.length * width);
  const network = new Network(backend, model);
  for (const rows of batchByLength([...sequences.keys()], BATCH_SIZE, (row) => sequences[row]!.length)) {
    const values = network[output](rows.map((row) => sequences[row]!));
    rows.forEach((row, at) => result.set(values.subarray(at * width, (at + 1) * width), row * width));
  }
  network.dispose();
  return result;
}

/** `[sequences, outputs]`, in the order given. */
export function predictLogits(backend: Backend, model: ModelDraft, sequences: readonly Sequence[]): Float32Array {
  return predict(backend, model, sequences, 'logits');
}

/** The encoder's output, `[sequences, pooled]`, in the order given. */
export function predictFeatures(backend: Backend, model: ModelDraft, sequences: readonly Sequence[]): Float32Array {
  return predict(backend, model, sequences, 'features');
}

/** What the network itself says of each text, before any cuts or floors. */
export function predictAnswers(backend: Backend, model: ModelDraft, texts: readonly string[]): Answers[] {
  const { heads, network } = model.manifest;
  const tokeniser = new Tokeniser(model.vocabulary, network.maxTokens);
  const logits = predictLogits(
    backend,
    model,
    texts.map((text) => tokeniser.encode(text).ids),
  );
  const [width, offsets] = [outputSize(heads), headOffsets(heads)];
  return texts.map((_, row) =>
    Object.fromEntries(heads.map((head, at) => [head.name, ownValues(head, logits, row * width + offsets[at]!)])),
  );
}
