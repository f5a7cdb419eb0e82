import type { Tensor } from '@tensorflow/tfjs-core';
import type * as Layers from '@tensorflow/tfjs-layers';
import { createRequire } from 'node:module';
import { outputSize } from '#affect/model/heads';
import type { Model } from '#affect/model/manifest';
import { loadBackend } from '#affect/network/backend';
import { Tokeniser } from '#affect/text/tokeniser';
import { timeCalls } from './engine-timing.js';
import type { Timing } from './measurement.js';

const WARM_UP_POSTS = 100;

function through(
  first: Layers.SymbolicTensor | Layers.SymbolicTensor[],
  ...chain: Layers.layers.Layer[]
): Layers.SymbolicTensor {
  return chain.reduce((value, layer) => layer.apply(value) as Layers.SymbolicTensor, first) as Layers.SymbolicTensor;
}

/** The shipped sizes and pooling in stock layers, with random weights. */
function stockNetwork({ manifest: { network, heads }, vocabulary }: Model): Layers.LayersModel {
  const { input, layers, model } = createRequire(import.meta.url)('@tensorflow/tfjs-layers') as typeof Layers;
  const ids = input({ shape: [null], dtype: 'int32' });
  const lstm = layers.lstm({ units: network.hiddenSize, returnSequences: true, recurrentInitializer: 'glorotUniform' });
  const states = through(
    ids,
    layers.embedding({ inputDim: vocabulary.length, outputDim: network.embeddingSize }),
    layers.bidirectional({ layer: lstm as Layers.RNN, mergeMode: 'concat' }),
  );
  const shares = through(
    states,
    layers.dense({ units: 1 }),
    layers.permute({ dims: [2, 1] }),
    layers.softmax({ axis: -1 }),
  );
  const pooled = [
    through(states, layers.globalMaxPooling1d({})),
    through([shares, states], layers.dot({ axes: [2, 1] }), layers.flatten()),
  ];
  return model({
    inputs: ids,
    outputs: through(pooled, layers.concatenate(), layers.dense({ units: outputSize(heads) })),
  });
}

/** Text to logits, one message at a time, on the WebAssembly backend that an ordinary install has. */
export async function timePlainBuild(model: Model, tweets: string[]): Promise<Timing> {
  const { tf } = await loadBackend('wasm');
  const network = stockNetwork(model);
  const tokeniser = new Tokeniser(model.vocabulary, model.manifest.network.maxTokens);
  const scoreOne = async (text: string): Promise<number> => {
    const { ids } = tokeniser.encode(text);
    if (ids.length > 0) tf.tidy(() => (network.predict(tf.tensor2d([ids], undefined, 'int32')) as Tensor).dataSync());
    return 1;
  };
  for (const text of tweets.slice(-WARM_UP_POSTS)) await scoreOne(text);
  return timeCalls(tweets, 1, scoreOne);
}
