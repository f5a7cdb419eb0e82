import { directionsOf } from '#affect/model/weights';
import { loadBackend } from '#affect/network/backend';
import { RESERVED_TOKENS } from '#affect/text/vocabulary';
import { createModel } from './create-model.js';
import { networkGradients } from './gradients.js';
import { Random } from './random.js';

const loaded = await loadBackend();
const { tf } = loaded;
// Under another name, the native backend runs the LSTM that WebAssembly uses.
const backends =
  loaded.name === 'wasm' ? { portable: loaded } : { fused: loaded, portable: { ...loaded, name: 'wasm' } };

const heads = [
  { name: 'class', kind: 'single-label', labels: ['a', 'b', 'c'] },
  { name: 'tags', kind: 'multi-label', labels: ['x', 'y'] },
  { name: 'score', kind: 'regression', labels: ['s'] },
];
const classWeights = { class: [0.5, 2, 1], tags: [3, 1] };
const batch = [
  { ids: [3, 4, 5, 3, 9], targets: { class: [0, 1, 0], tags: [1, NaN], score: [0.7] } },
  { ids: [6, 4], targets: { class: [0.6, 0.1, 0.3] }, weight: 2 },
  { ids: [7, 8, 3], targets: { tags: [0.2, 1], score: [-1] }, emphasis: { score: 3 } },
];

function modelWith(shape) {
  const network = { embeddingSize: 6, hiddenSize: 4, maxTokens: 16, ...shape };
  const model = createModel({ name: 'test', network, heads, vocabulary: [...RESERVED_TOKENS], seed: 1 });
  const random = new Random(2);
  for (const weight of Object.values(model.weights)) weight.data = random.uniform(weight.data.length, 0.8);
  return model;
}

/** One text at a time, with no padding, from the stock layer and TensorFlow.js's own gradients throughout. */
function stockGradients({ manifest: { network }, weights }) {
  const variables = {};
  const layers = {};
  for (const direction of directionsOf(network)) {
    const layer = tf.layers.lstm({
      units: network.hiddenSize,
      recurrentActivation: 'sigmoid',
      recurrentInitializer: 'zeros',
      returnSequences: true,
      goBackwards: direction === 'backward',
    });
    layer.apply(tf.zeros([1, 1, network.embeddingSize]));
    ['kernel', 'recurrent', 'bias'].forEach(
      (part, index) => (variables[`${direction}/${part}`] = layer.weights[index].read()),
    );
    layers[direction] = layer;
  }
  for (const [name, { data, shape }] of Object.entries(weights)) {
    (variables[name] ??= tf.variable(tf.zeros(shape))).assign(tf.tensor(data, shape));
  }

  function pooled(ids, direction) {
    const inputs = tf.matMul(tf.cast(tf.oneHot(ids, RESERVED_TOKENS.length), 'float32'), variables.embedding);
    const states = tf.squeeze(layers[direction].apply(tf.expandDims(inputs)), [0]);
    if (network.pooling === 'last') return [tf.unstack(states).at(-1)];
    const shares = tf.softmax(tf.sum(tf.mul(states, variables[`${direction}/attention`]), 1));
    return [tf.max(states, 0), tf.sum(tf.mul(states, tf.expandDims(shares, 1)), 0)];
  }

  function lossOf({ ids, targets, weight = 1, emphasis }) {
    const features = tf.expandDims(tf.concat(directionsOf(network).flatMap((direction) => pooled(ids, direction))));
    const logits = tf.add(tf.squeeze(tf.matMul(features, variables['output/kernel'])), variables['output/bias']);
    const [classes, tags, score] = tf.split(logits, [3, 2, 1]);
    const { class: wanted = [0, 0, 0], tags: present = [NaN, NaN] } = targets;
    const logLikelihood = tf.addN([
      tf.sum(tf.mul(tf.logSoftmax(classes), tf.mul(wanted, classWeights.class))),
      tf.sum(
        tf.mul(
          tf.log(tf.sigmoid(tags)),
          present.map((y, at) => y * classWeights.tags[at] || 0),
        ),
      ),
      tf.sum(
        tf.mul(
          tf.log(tf.sigmoid(tf.neg(tags))),
          present.map((y) => 1 - y || 0),
        ),
      ),
    ]);
    const error = tf.mul(tf.sum(tf.square(tf.sub(score, targets.score ?? score))), emphasis?.score ?? 1);
    return tf.mul(tf.sub(error, logLikelihood), weight / batch.length);
  }

  const { value, grads } = tf.variableGrads(() => tf.addN(batch.map(lossOf)), Object.values(variables));
  const gradients = Object.entries(variables).map(([name, variable]) => [name, grads[variable.name].dataSync()]);
  return { loss: value.dataSync()[0], gradients: Object.fromEntries(gradients) };
}

function ourGradients(model, options) {
  const { loss, dense, rows } = networkGradients(model, batch, { classWeights, ...options }, new Random(1));
  const embedding = new Float32Array(model.weights.embedding.data.length);
  for (const [id, row] of rows) embedding.set(row, id * row.length);
  return { loss, gradients: { ...dense, embedding } };
}

describe.each(Object.entries(backends))('the %s LSTM', (_, backend) => {
  it.each([
    { bidirectional: true, pooling: 'max-attention' },
    { bidirectional: true, pooling: 'last' },
    { bidirectional: false, pooling: 'last' },
  ])('has the loss and gradients of the stock layer on a padded batch: %j', (shape) => {
    const model = modelWith(shape);
    const ours = ourGradients(model, { backend });
    const stock = stockGradients(model);

    expect(ours.loss).toBeCloseTo(stock.loss, 4);
    expect(Object.keys(ours.gradients).sort()).toEqual(Object.keys(stock.gradients).sort());
    for (const [name, expected] of Object.entries(stock.gradients)) {
      const gap = Math.max(...expected.map((value, at) => Math.abs(value - ours.gradients[name][at])));
      expect([name, gap < 1e-4, expected.some((value) => Math.abs(value) > 1e-3)]).toEqual([name, true, true]);
    }
  });

  it('has gradients that match finite differences under every kind of dropout', () => {
    const model = modelWith({ bidirectional: true, pooling: 'last' });
    const options = { backend, dropout: { word: 0.2, embedding: 0.3, recurrent: 0.3, output: 0.3 } };
    const { gradients } = ourGradients(model, options);
    for (const [name, { data }] of Object.entries(model.weights)) {
      const direction = new Random(3).uniform(data.length, 0.003);
      const lossAt = (sign) => {
        const moved = { ...model.weights[name], data: data.map((value, at) => value + sign * direction[at]) };
        return ourGradients({ ...model, weights: { ...model.weights, [name]: moved } }, options).loss;
      };
      const predicted = direction.reduce((sum, step, at) => sum + step * gradients[name][at], 0);
      expect((lossAt(1) - lossAt(-1)) / 2).toBeCloseTo(predicted, 5);
    }
  });

  it('frees its tensors', () => {
    const before = tf.memory().numTensors;
    ourGradients(modelWith({ bidirectional: true, pooling: 'max-attention' }), { backend });
    expect(tf.memory().numTensors).toBe(before);
  });
});
