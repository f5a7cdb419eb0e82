import { jest } from '@jest/globals';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { readModel } from '#affect/model/model-folder';
import { csvOf, labelledTexts, Scratch, TOPIC_WORDS } from './support/labelled-texts.js';
import { runCli, spawnCli } from './support/server.js';

jest.setTimeout(300_000);

const scratch = new Scratch();
afterAll(() => scratch.remove());

const SMALL = ['--embeddings', 'random', '--hidden', '8', '--learning-rate', '0.03', '--epochs', '3'];
const topics = labelledTexts(TOPIC_WORDS, 40);
const topicsFile = scratch.file('topics.csv', csvOf(topics));
const topicModel = scratch.path('topics');

async function json(args) {
  const { code, stdout, stderr } = await runCli(args);
  if (code !== 0) throw new Error(stderr);
  return JSON.parse(stdout);
}
const train = (file, out, ...flags) => json(['train', file, '--out', out, ...flags]);
const score = (model, text) => json(['score', '--model', model, '--engine', 'cpu', '--say', text]);
const contents = (folder) => readdirSync(folder).map((name) => [name, readFileSync(`${folder}/${name}`, 'base64')]);

let report;
beforeAll(async () => {
  report = await train(topicsFile, topicModel, '--text', 'text', '--label', 'label', ...SMALL, '--baselines');
});

describe('a model of classes', () => {
  it('is reported on held-out rows, beside the baselines', () => {
    expect(report).toMatchObject({
      split: { train: 96, dev: 12, test: 12 },
      weightedF1: 1,
      sensitivity: 1,
      specificity: 1,
    });
    expect(report.confusion).toEqual([
      [4, 0, 0],
      [0, 4, 0],
      [0, 0, 4],
    ]);
    expect(report.baselines).toMatchObject({ forest: { test: { weightedF1: 1 } }, svm: { test: { weightedF1: 1 } } });
  });

  it('runs on the fast engine', async () => {
    expect(await score(topicModel, 'where is my parcel')).toMatchObject({ label: 'delivery' });
  });

  it('is evaluated on a file that spells the classes otherwise', async () => {
    const file = scratch.file(
      'check.csv',
      'Message;Topic\nmy refund today; Billing\nour van here;DELIVERY\nthe fee now;login\n',
    );
    const result = await json([
      'evaluate',
      file,
      '--text',
      'message',
      '--label',
      'topic',
      '--model',
      topicModel,
      '--json',
    ]);
    expect(result.confusion).toEqual([
      [1, 0, 0],
      [0, 1, 0],
      [1, 0, 0],
    ]);
    expect(result.macroF1).toBeCloseTo((2 / 3 + 1 + 0) / 3);
  });

  it('resumes after a kill, to the same weights', async () => {
    const flags = [...SMALL, '--epochs', '8', '--patience', '8'];
    const out = scratch.path('resumed');
    const child = spawnCli(['train', topicsFile, '--out', out, ...flags]);
    child.stderr.on('data', (chunk) => String(chunk).includes('Epoch 1') && child.kill('SIGKILL'));
    await once(child, 'close');
    expect(existsSync(`${out}/manifest.json`)).toBe(false);

    const { stderr } = await runCli(['train', topicsFile, '--out', out, ...flags]);
    expect(stderr).toContain('Epoch 8');
    expect(stderr).not.toContain('Epoch 1');
    expect(existsSync(`${out}/training.checkpoint`)).toBe(false);
    await train(topicsFile, scratch.path('unbroken'), ...flags);
    expect((await readModel(out)).manifest.checksum).toBe(
      (await readModel(scratch.path('unbroken'))).manifest.checksum,
    );
  });

  it('knows words that it never saw, through GloVe', async () => {
    const words = { animal: ['dog', 'horse', 'sheep', 'rabbit'], day: ['monday', 'tuesday', 'friday', 'sunday'] };
    const out = scratch.path('glove');
    await train(
      scratch.file('glove.csv', csvOf(labelledTexts(words, 30))),
      out,
      '--network',
      'lstm',
      '--hidden',
      '8',
      '--epochs',
      '2',
    );
    const unseen = scratch.file('unseen.csv', 'text,label\nthe goat here,animal\nthe thursday here,day\n');
    expect(await json(['evaluate', unseen, '--model', out])).toMatchObject({ accuracy: 1 });
  });
});

describe('transfer', () => {
  const urgency = scratch.file(
    'urgency.csv',
    csvOf(topics.map(({ text, label }) => ({ text, label: label === 'login' ? 'urgent' : 'later' }))),
  );

  it.each([
    ['head', true],
    ['all', false],
  ])('replaces the head and tunes %s', async (tune, keepsEncoder) => {
    const out = scratch.path(`transfer-${tune}`);
    expect(await train(urgency, out, '--from', topicModel, '--tune', tune, '--epochs', '4')).toMatchObject({
      weightedF1: 1,
    });
    const [before, after] = [await readModel(topicModel), await readModel(out)];
    expect(after.manifest.heads).toEqual([{ name: 'label', kind: 'single-label', labels: ['later', 'urgent'] }]);
    expect(String(after.weights['forward/kernel'].data) === String(before.weights['forward/kernel'].data)).toBe(
      keepsEncoder,
    );
  });

  it('learns corrections of one emotion, and still gives the other emotions, intensities and VAD', async () => {
    const corrections = labelledTexts({ anger: ['voucher', 'coupon', 'token', 'credit'] }, 40);
    const out = scratch.path('corrected');
    expect(
      (await train(scratch.file('corrections.csv', csvOf(corrections)), out, '--from', 'default')).accuracy,
    ).toBeGreaterThanOrEqual(0.75);

    const input = [
      'I love this, best day ever!',
      'I miss her so much, I am heartbroken',
      'I am terrified of the storm',
      'The meeting is on Tuesday',
    ].join('\n');
    const scoresOf = async (...flags) =>
      (await runCli(['score', '--engine', 'cpu', ...flags], { input })).stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line));
    const [shipped, tuned] = [await scoresOf(), await scoresOf('--model', out)];
    expect(tuned.map(({ emotion }) => emotion)).toEqual(['joy', 'sadness', 'fear', 'neutral']);
    expect(tuned.map(({ intensity, vad }) => [intensity, vad])).toEqual(
      shipped.map(({ intensity, vad }) => [intensity, vad]),
    );
  });
});

describe('soft labels', () => {
  const jsonLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');
  const distil = (name, rows, from) =>
    runCli([
      'train',
      scratch.file(`${name}.jsonl`, jsonLines(rows)),
      '--soft',
      '--from',
      from,
      '--out',
      scratch.path(name),
      '--epochs',
      '12',
      '--batch-size',
      '32',
    ]);

  it("teach the shipped model a teacher's probabilities, and leave what the teacher did not give", async () => {
    const anger = { billing: 0.8, delivery: 0.5, login: 0.1 };
    const rows = topics.map(({ text, label }) => ({ text, emotions: { anger: anger[label] } }));
    const { stdout } = await distil('taught', rows, 'default');
    const { scores } = JSON.parse(stdout);
    expect(scores).toEqual([expect.objectContaining({ label: 'emotions.anger', rows: 12 })]);
    expect(scores[0].mse).toBeLessThan(0.1 ** 2);

    const taught = await score(scratch.path('taught'), 'my parcel today');
    const shipped = await json(['score', '--say', 'my parcel today']);
    expect(Math.abs(taught.emotions.anger - 0.5)).toBeLessThan(0.12);
    expect(Math.abs(taught.emotions.joy - shipped.emotions.joy)).toBeLessThan(0.12);
    expect(Math.abs(taught.vad.valence - shipped.vad.valence)).toBeLessThan(0.15);
  });

  it.each([
    ['a percentage', { emotions: { joy: 80 } }, /line 1: "?80"? in "emotions.joy" is not a probability/],
    ['no known output', { feelings: { joy: 0.8 } }, /no row has a text and any of "emotions.anger"/],
  ])('are refused with the cause: %s', async (_, labels, message) => {
    const { code, stderr } = await distil(
      'bad',
      topics.map(({ text }) => ({ text, ...labels })),
      'default',
    );
    expect([code, stderr]).toEqual([1, expect.stringMatching(message)]);
  });
});

describe('a model of scores', () => {
  it('answers in the units of the file', async () => {
    const minutes = { billing: '120,5', delivery: '300,5', login: '30,5' };
    const file = scratch.file(
      'minutes.csv',
      csvOf(
        topics.map(({ text, label }) => ({ text, minutes: minutes[label] })),
        ';',
      ),
    );
    const out = scratch.path('minutes');
    expect((await train(file, out, '--label', 'minutes', ...SMALL)).pearson).toBeGreaterThan(0.95);
    expect(Math.abs((await score(out, 'my parcel today')).values.minutes - 300.5)).toBeLessThan(50);
    const { mse, pearson } = await json(['evaluate', file, '--label', 'minutes', '--model', out]);
    expect(mse).toBeLessThan(40 ** 2);
    expect(pearson).toBeGreaterThan(0.95);
  });

  it('gets VAD by mapping where they are intensities of emotions', async () => {
    const ratings = {
      billing: { joy: 1, anger: 4, sadness: 3 },
      delivery: { joy: 4, anger: 1, sadness: 1 },
      login: { joy: 1, anger: 1, sadness: 1 },
    };
    const file = scratch.file('intensities.csv', csvOf(topics.map(({ text, label }) => ({ text, ...ratings[label] }))));
    const out = scratch.path('intensities');
    await train(file, out, '--label', 'joy,anger,sadness', '--scale', '1..5', ...SMALL);
    expect((await score(out, 'my parcel today')).vad.valence).toBeGreaterThan(0.1);
    expect((await score(out, 'my invoice today')).vad.valence).toBeLessThan(-0.1);
  });
});

describe('a file that cannot be learnt from', () => {
  it.each([
    ['one class', topics.filter(({ label }) => label === 'login'), [], /only one class, "login"/],
    [
      'an empty label',
      topics.with(5, { text: 'no idea', label: '' }),
      [],
      /line 7: the label in column "label" is empty/,
    ],
    ['a missing column', topics, ['--label', 'topic'], /"topic" is not a column; the columns are "text", "label"/],
    ['ten rows', topics.slice(0, 10), [], /too few rows.* 10 different texts in 10 rows/],
    ['copies of three rows', Array(20).fill(topics.slice(0, 3)).flat(), [], /3 different texts in 60 rows/],
    ['words for scores', topics, ['--task', 'regress'], /line 2: "billing" in column "label" is not a number/],
  ])('names the cause and leaves the model alone: %s', async (_, rows, flags, message) => {
    const before = contents(topicModel);
    const { code, stderr } = await runCli([
      'train',
      scratch.file('bad.csv', csvOf(rows)),
      '--out',
      topicModel,
      ...flags,
    ]);
    expect([code, stderr]).toEqual([1, expect.stringMatching(message)]);
    expect(contents(topicModel)).toEqual(before);
  });
});

describe('evaluating the shipped model', () => {
  const rated = scratch.file(
    'rated.csv',
    'text,V,label\nI love this so much!,8.5,joy\nThe meeting is on Tuesday,5,neutral\nI am furious with you,1.5,anger\n',
  );

  it('compares leading emotions, or scores on a stated scale', async () => {
    expect(await json(['evaluate', rated])).toMatchObject({ rows: 3, weightedF1: 1 });
    const { mse, pearson } = await json(['evaluate', rated, '--label', 'V', '--scale', '1..9']);
    expect(mse).toBeLessThan(0.3);
    expect(pearson).toBeGreaterThan(0.9);
  });

  it('refuses labels and scales that are not its own', async () => {
    expect((await runCli(['evaluate', topicsFile])).stderr).toMatch(/does not know "billing"/);
    expect((await runCli(['evaluate', rated, '--label', 'V'])).stderr).toMatch(/valence as -1\.\.1.*--scale/);
  });
});
