import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadBackend } from '#affect/network/backend';
import { RESERVED_TOKENS } from '#affect/text/vocabulary';
import { createModel, rescaleHead, withHeads } from './create-model.js';
import { balancedClassWeights } from './loss.js';
import { predictLogits } from './predict.js';
import { Random } from './random.js';
import { train } from './trainer.js';

const backend = await loadBackend();
const folder = mkdtempSync(join(tmpdir(), 'moodwire-trainer-'));
afterAll(() => rmSync(folder, { recursive: true }));

const order = { name: 'order', kind: 'single-label', labels: ['rising', 'falling'] };
const score = { name: 'score', kind: 'regression', labels: ['falling'] };
const network = { embeddingSize: 8, hiddenSize: 8, bidirectional: true, pooling: 'max-attention', maxTokens: 8 };
const start = createModel({ name: 'test', network, heads: [order], vocabulary: [...RESERVED_TOKENS], seed: 1 });

/** Only the order of tokens 2 and 3 tells the classes apart. */
function examplesOf(count, seed) {
  const random = new Random(seed);
  return Array.from({ length: count }, () => {
    const ids = random.shuffled([2, 3, ...Array.from({ length: random.below(3) }, () => 4 + random.below(5))]);
    const falling = Number(ids.indexOf(3) < ids.indexOf(2));
    return { ids, targets: { order: [1 - falling, falling], score: [falling] } };
  });
}

const examples = examplesOf(160, 1);
const unseen = examplesOf(40, 2);
const logitsOf = (model) =>
  predictLogits(
    backend,
    model,
    unseen.map(({ ids }) => ids),
  );
const options = { backend, seed: 1, batchSize: 16, learningRate: 0.03 };
let trained;
beforeAll(async () => ({ model: trained } = await train(start, examples, { ...options, epochs: 8 })));

describe('train', () => {
  it('learns word order, and leaves its starting model alone', () => {
    const logits = logitsOf(trained);
    expect(unseen.map((_, row) => Number(logits[2 * row + 1] > logits[2 * row]))).toEqual(
      unseen.map(({ targets }) => targets.order[1]),
    );
    expect(start).toEqual(createModel({ ...start.manifest, vocabulary: start.vocabulary, seed: 1 }));
  });

  it('changes only the rows of the embedding that it saw', () => {
    const rows = (model, from, to) => model.weights.embedding.data.slice(8 * from, 8 * to);
    expect(rows(trained, 2, 3)).not.toEqual(rows(start, 2, 3));
    expect(rows(trained, 9, 20)).toEqual(rows(start, 9, 20));
  });

  it('resumes an interrupted run to the same weights, and not a run with other settings', async () => {
    const settings = {
      ...options,
      epochs: 3,
      decay: true,
      averaging: 50,
      dropout: { word: 0.1, recurrent: 0.2, output: 0.2 },
    };
    const checkpoint = join(folder, 'run');
    const interrupt = ({ epoch }) => {
      if (epoch === 3) throw new Error('interrupted');
    };
    await expect(train(start, examples, { ...settings, checkpoint, onProgress: interrupt })).rejects.toThrow(
      'interrupted',
    );

    const epochs = [];
    const onEpoch = ({ epoch }) => void epochs.push(epoch);
    const resumed = await train(start, examples, { ...settings, checkpoint, onEpoch });
    const whole = await train(start, examples, settings);
    expect(logitsOf(resumed.model)).toEqual(logitsOf(whole.model));
    expect(epochs).toEqual([3]);

    await train(start, examples, { ...settings, epochs: 1, checkpoint, onEpoch });
    expect(epochs).toEqual([3, 1]);
  });

  it('stops early, and returns the best epoch', async () => {
    const scores = [1, 3, 2, 2, 9];
    const byEpoch = [];
    const { model, history, bestEpoch } = await train(start, examples.slice(0, 16), {
      ...options,
      epochs: 5,
      validation: { examples: unseen, patience: 2, score: () => scores.shift() },
      onEpoch: (_, current) => void byEpoch.push(logitsOf(current)),
    });
    expect([history.length, bestEpoch]).toEqual([4, 2]);
    expect(logitsOf(model)).toEqual(byEpoch[1]);
  });

  it('tunes a new head on a frozen encoder', async () => {
    const validation = { examples: unseen };
    const { model, history } = await train(withHeads(trained, [score], 1), examples, {
      ...options,
      epochs: 10,
      freezeEncoder: true,
      validation,
    });
    expect(Math.max(...history.map((epoch) => epoch.score))).toBeGreaterThan(-0.05);
    for (const name of ['embedding', 'forward/kernel', 'backward/attention'])
      expect(model.weights[name]).toEqual(trained.weights[name]);
  });
});

describe('heads', () => {
  it('keep their weights when others are added, and when those are rescaled', () => {
    const model = withHeads(trained, [score, order], 1);
    const [before, after, alone] = [model, rescaleHead(model, 'score', [5], [2]), trained].map(logitsOf);
    expect([...after.slice(0, 3)]).toEqual(
      [5 + 2 * before[0], alone[0], alone[1]].map((value) => expect.closeTo(value, 4)),
    );
  });

  it('weigh each class by n / (k n_c)', () => {
    const rows = [
      [1, 0],
      [1, 0],
      [1, 0],
      [0, 1],
    ].map((target) => ({ targets: { order: target } }));
    expect(balancedClassWeights(rows, 'order')).toEqual([4 / 6, 2]);
  });
});
