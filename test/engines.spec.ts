import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeModel } from '#affect/model/model-folder';
import { openPredictor } from '#affect/predictor';
import { openScorer } from '#affect/scorer';
import { buildVocabulary } from '#affect/text/vocabulary';
import { BASIC_EMOTIONS, EMOTIONS } from '#contracts/emotions';
import { scoreSchema } from '#contracts/score';
import { createModel } from '#learning/training/create-model';
import { packagePath } from '#platform/package-path';
import { UserError } from '#platform/user-error';
import { canTestGpu, expectLike, gpuEnvironment, largestGap, POSTS, runScript, watching } from './support/engines.js';
import { runCli } from './support/server.js';

const TUNED = canTestGpu ? ['cpu', 'gpu'] : ['cpu'];
const TEXTS = POSTS.map(({ text }) => text);
const scratch = mkdtempSync(join(tmpdir(), 'moodwire-engines-'));
const scorers = {};
let reference;

/** A model with random weights, large enough that a mistake in an engine moves its outputs. */
async function randomModel(network, heads, extend = (model) => model) {
  const model = createModel({
    name: 'own',
    network: { embeddingSize: 10, hiddenSize: 8, bidirectional: true, pooling: 'last', maxTokens: 40, ...network },
    heads,
    vocabulary: buildVocabulary(TEXTS),
    seed: 1,
  });
  for (const [name, { data }] of Object.entries(model.weights)) {
    if (name === 'embedding') data.set(data.map((value) => 40 * value));
    else if (/bias|attention/.test(name)) data.set(data.map((value, at) => value + Math.sin(at + name.length)));
  }
  const modelDir = mkdtempSync(join(scratch, 'model-'));
  await writeModel(modelDir, extend(model));
  return modelDir;
}

async function using(opening, use) {
  const opened = await opening;
  return use(opened).finally(() => opened.close());
}

// Native TensorFlow allows one thread of a process to load it, once.
const referenceEnvironment = { MOODWIRE_TENSORFLOW: 'wasm' };

beforeAll(async () => {
  Object.assign(process.env, gpuEnvironment, referenceEnvironment);
  for (const engine of [...TUNED, 'tensorflow']) scorers[engine] = await openScorer({ engine, threads: 2 });
  reference = await scorers.tensorflow.score(POSTS);
});

afterAll(async () => {
  await Promise.all(Object.values(scorers).map((scorer) => scorer.close()));
  rmSync(scratch, { recursive: true });
});

describe.each([...TUNED, 'tensorflow'])('the %s engine', (engine) => {
  it('names itself, its device and the model', () => {
    expect(scorers[engine].info).toEqual({ engine, device: expect.stringMatching(/\w/), model: reference[0].model });
  });

  it('scores as the reference does, in another order and with other neighbours', async () => {
    const scores = await scorers[engine].score([...POSTS.slice(0, 5), ...POSTS.toReversed()]);
    expectLike(scores.slice(5).reverse(), reference);
    for (const score of scores) expect(scoreSchema.parse(score)).toEqual(score);
  });

  it('scores a post alone as it does in a batch', async () => {
    for (const index of [0, 17, POSTS.length - 4]) {
      expectLike(await scorers[engine].score([POSTS[index]]), [reference[index]]);
    }
  });

  it('answers a batch with nothing to score', async () => {
    expect(await scorers[engine].score([])).toEqual([]);
    expect(await scorers[engine].score([{ text: ' https://example.com ' }])).toMatchObject([
      { status: 'empty', emotion: null, emotions: null, intensity: null, vad: null },
    ]);
  });
});

describe('the scorer', () => {
  const many = Array.from({ length: 30 }, () => POSTS).flat();
  const manyReference = () => Array.from({ length: 30 }, () => reference).flat();

  it('leads with the strongest emotion, rounds, and marks a text that was cut', () => {
    for (const { emotion, emotions } of reference.filter(({ status }) => status === 'scored')) {
      expect(emotions[emotion]).toBe(Math.max(...Object.values(emotions)));
    }
    expect(JSON.stringify(reference)).not.toMatch(/\.\d{4}/);
    expect(reference.filter(({ truncated }) => truncated)).toEqual([reference.at(-1)]);
  });

  it('reads a title before its text', async () => {
    const [titled, joined] = await scorers.cpu.score([
      { title: 'Factory burns down', text: 'Nobody was hurt' },
      { text: 'Factory burns down Nobody was hurt' },
    ]);
    expect(titled).toEqual(joined);
  });

  it('keeps overlapping calls apart, and the event loop turning', async () => {
    let turns = 0;
    const timer = setInterval(() => turns++);
    const [large, ...small] = await Promise.all([many, ...POSTS.map((post) => [post])].map(scorers.cpu.score));
    clearInterval(timer);
    expectLike(large, manyReference());
    expectLike(small.flat(), reference);
    expect(turns).toBeGreaterThan(0);
  });

  it('starts a second worker only under load, and loses nothing when workers die', () =>
    watching('worker_threads', (workers) =>
      using(openScorer({ engine: 'cpu', threads: 2 }), async (scorer) => {
        await Promise.all(POSTS.map((post) => scorer.score([post])));
        expect(workers).toHaveLength(1);
        // The pool has not yet heard of the death when it hands this worker its batches.
        void workers[0].terminate();
        expectLike(await scorer.score(many), manyReference());
        expect(workers.length).toBeGreaterThan(2);

        await Promise.all(workers.map((worker) => worker.terminate()));
        expectLike(await scorer.score(POSTS), reference);
      }),
    ));

  it('answers the calls made before it closes, and refuses later ones', async () => {
    const scorer = await openScorer({ engine: 'cpu', threads: 1 });
    const [scores] = await Promise.all([scorer.score(many), scorer.close()]);
    expectLike(scores, manyReference());
    await expect(scorer.score(POSTS)).rejects.toThrow('closed');
  });

  it('lets the process exit cleanly while workers are busy', async () => {
    const stdout = await runScript(`
      import { openScorer } from '#affect/scorer';
      const scorer = await openScorer({ engine: 'cpu', threads: 2 });
      const posts = Array(300).fill({ text: 'still waiting for my bag '.repeat(5) });
      await Promise.race(Array.from({ length: 20 }, () => scorer.score(posts)));
      console.log('leaving');
      setTimeout(process.exit, 20);`);
    expect(stdout).toBe('leaving\n');
  });

  it('uses the reference engine, and names the remedy, when onnxruntime-node does not load', async () => {
    const { code, stdout, stderr } = await runCli(['score', '--say', POSTS[0].text], {
      env: { NODE_OPTIONS: '--no-addons', ...referenceEnvironment },
    });
    expect(stderr).toMatch(/onnxruntime-node did not load.*npm install/);
    expect(code).toBe(0);
    expectLike([JSON.parse(stdout)], [reference[0]]);
  });
});

describe("a user's own model", () => {
  const classes = { name: 'label', kind: 'single-label', labels: ['late', 'rude', 'fine'] };
  const rating = { name: 'rating', kind: 'regression', labels: ['stars'] };

  it.each([
    [{ bidirectional: false, hiddenSize: 3 }, [rating]],
    [{ hiddenSize: 37, embeddingSize: 7 }, [classes]],
    [{ hiddenSize: 18, pooling: 'max-attention' }, [classes, rating]],
  ])('gives the same logits on every engine: %j', async (network, heads) => {
    const modelDir = await randomModel(network, heads);
    const predict = (engine) => using(openPredictor({ engine, modelDir }), (predictor) => predictor.predict(TEXTS));
    const expected = await predict('tensorflow');
    for (const engine of TUNED) {
      const predicted = await predict(engine);
      for (const { name, labels } of heads) {
        expect(predicted[name].map((row) => row.length)).toEqual(TEXTS.map(() => labels.length));
        expect(largestGap(predicted[name], expected[name])).toBeLessThan(0.03);
        expect(largestGap(predicted[name], expected[name].toReversed())).toBeGreaterThan(0.2);
      }
    }
  });

  it('is refused by the scorer when it has no emotion heads', async () => {
    const opening = openScorer({ modelDir: await randomModel({}, [classes]) });
    await expect(opening).rejects.toThrow(UserError);
    await expect(opening).rejects.toThrow('no "emotions" head');
  });

  it('gets its VAD from the mapping when it has no head for it', async () => {
    const heads = [
      { name: 'intensity', kind: 'multi-label', labels: [...BASIC_EMOTIONS] },
      { name: 'emotions', kind: 'multi-label', labels: [...EMOTIONS] },
    ];
    const modelDir = await randomModel({}, heads, ({ manifest, vocabulary, weights }) => ({
      manifest: { ...manifest, vadMap: { inputs: ['joy'], levels: 2, blend: [0.5, 0.5, 0.5] } },
      vocabulary,
      weights: { ...weights, 'vadMap/grid': { shape: [2, 3], data: Float32Array.of(0, 0.5, -0.25, 1, 0.5, -0.25) } },
    }));
    const [{ intensity, vad }] = await using(openScorer({ modelDir }), (scorer) => scorer.score([POSTS[0]]));
    expect(vad).toEqual({ valence: expect.closeTo(Math.sqrt(intensity.joy), 2), arousal: 0.5, dominance: -0.25 });
  });

  it.each([
    ['cut short', /^weights/, (file) => truncateSync(file, 1000), 'checksum'],
    [
      'of a newer format',
      /^manifest/,
      (file) => writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), formatVersion: 99 })),
      'format 99',
    ],
  ])('gives one clear line when it is %s', async (_, name, damage, cause) => {
    const modelDir = mkdtempSync(join(scratch, 'damaged-'));
    cpSync(packagePath('models/default'), modelDir, { recursive: true });
    damage(
      join(
        modelDir,
        readdirSync(modelDir).find((file) => name.test(file)),
      ),
    );
    const error = await openScorer({ modelDir }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(UserError);
    expect(error.message).toMatch(new RegExp(`^.*${cause}.*$`));
  });
});
