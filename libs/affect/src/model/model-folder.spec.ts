import { mkdtempSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createModel } from '#learning/training/create-model';
import { UserError } from '#platform/user-error';
import { activate } from './heads.js';
import { manifestSchema } from './manifest-schema.js';
import { readModel, SHIPPED_MODEL, writeModel } from './model-folder.js';

const network = { embeddingSize: 7, hiddenSize: 3, bidirectional: true, pooling: 'max-attention', maxTokens: 8 };
const heads = [{ name: 'mood', kind: 'multi-label', labels: ['up', 'down'], cuts: [0.3, 0.6] }];
const draft = (seed = 1) => createModel({ name: 'test', network, heads, vocabulary: ['<pad>', '<unk>', '😂'], seed });

let folder;
const pathOf = (prefix) =>
  join(
    folder,
    readdirSync(folder).find((file) => file.startsWith(prefix)),
  );
const edit = (prefix, change) => writeFileSync(pathOf(prefix), change(readFileSync(pathOf(prefix), 'utf8')));

beforeEach(() => (folder = mkdtempSync(join(tmpdir(), 'moodwire-model-'))));
afterEach(() => rmSync(folder, { recursive: true }));

describe('a model folder', () => {
  it('gives back what was written, the embedding to within its rounding', async () => {
    const written = await writeModel(folder, draft());
    const read = await readModel(folder);
    const { embedding, ...exact } = draft().weights;

    expect(read).toEqual(written);
    expect(read.weights).toMatchObject(exact);
    embedding.data.forEach((value, at) => expect(read.weights.embedding.data[at]).toBeCloseTo(value, 3));
  });

  it('replaces the model that it holds, and keeps other files', async () => {
    const first = await writeModel(folder, draft(1));
    writeFileSync(join(folder, 'notes.txt'), 'mine');
    const second = await writeModel(folder, draft(2));

    expect(second.manifest.checksum).not.toBe(first.manifest.checksum);
    expect(await readModel(folder)).toEqual(second);
    expect(readdirSync(folder)).toHaveLength(4);
    expect(readFileSync(pathOf('notes'), 'utf8')).toBe('mine');
  });

  it('keeps the old model when the new one has diverged', async () => {
    const good = await writeModel(folder, draft());
    const diverged = draft(2);
    diverged.weights['forward/bias'].data[0] = NaN;

    await expect(writeModel(folder, diverged)).rejects.toThrow(/diverged/);
    expect(await readModel(folder)).toEqual(good);
  });

  it('survives a checkout that changes line ends', async () => {
    const written = await writeModel(folder, draft());
    for (const file of ['manifest', 'vocabulary']) edit(file, (text) => text.replaceAll('\n', '\r\n'));
    expect(await readModel(folder)).toEqual(written);
  });

  it.each([
    ['no manifest', () => rmSync(pathOf('manifest')), /is not a model/],
    ['a broken manifest', () => edit('manifest', (text) => text.replace('"test"', 'test')), /not valid JSON/],
    ['cut weights', () => truncateSync(pathOf('weights'), 10), /checksum/],
    ['no weights', () => rmSync(pathOf('weights')), /weights-\w+\.bin/],
    ['an edited vocabulary', () => edit('vocabulary', (text) => `${text}more\n`), /checksum/],
    [
      'a later format',
      () => edit('manifest', (text) => text.replace('"formatVersion": 1', '"formatVersion": 9')),
      /newer Moodwire: it has format 9.*Upgrade/,
    ],
    ['a wrong field', () => edit('manifest', (text) => text.replace('max-attention', 'mean')), /network\.pooling/],
  ])('names the cause when it has %s', async (_, damage, cause) => {
    await writeModel(folder, draft());
    damage();
    const error = await readModel(folder).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(UserError);
    expect(error.message).toMatch(cause);
    expect(error.message).not.toContain('\n');
  });
});

it('serves the probability of a cut as 0.5', () => {
  const logits = [9, ...heads[0].cuts.map((cut) => Math.log(cut / (1 - cut)))];
  expect(activate(heads[0], logits, 1)).toEqual([expect.closeTo(0.5), expect.closeTo(0.5)]);
});

it('reads the shipped model as its schema would', async () => {
  const { manifest } = await readModel(SHIPPED_MODEL);
  expect(manifestSchema.parse(manifest)).toEqual(manifest);
});
