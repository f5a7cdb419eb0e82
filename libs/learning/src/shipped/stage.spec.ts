import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildVocabulary } from '#affect/text/vocabulary';
import { generatedTask } from './generated-task.js';
import { findNames } from './shipped-vocabulary.js';
import { Stage } from './stage.js';

describe('a stage', () => {
  const corpora = mkdtempSync(join(tmpdir(), 'moodwire-corpora-'));
  afterAll(() => rmSync(corpora, { recursive: true }));

  it('leaves out held-out texts, and deals the passes over the rest evenly', () => {
    mkdirSync(join(corpora, 'sentiment140'));
    writeFileSync(join(corpora, 'sentiment140/negative.txt'), 'rain\nsecret\ncold\n');
    writeFileSync(join(corpora, 'sentiment140/positive.txt'), 'sun\ncake\n');
    const stage = new Stage(corpora, { sentiment140: 1.5 }, ({ text }) => text !== 'secret', 1);
    const vocabulary = buildVocabulary(stage.realTexts);
    const examplesOf = stage.examples({ vocabulary, manifest: { network: { maxTokens: 8 } } }, 3);
    const epochs = [0, 1, 2].map((epoch) => examplesOf(epoch).map(({ ids }) => vocabulary[ids[0]]));

    expect(vocabulary).not.toContain('secret');
    expect([...epochs[0], ...epochs[1]].sort()).toEqual(['cake', 'cold', 'rain', 'sun']);
    expect(epochs[2]).toEqual(epochs[0]);
  });
});

it('finds names by their capitals inside sentences', () => {
  const texts = [
    'Great to see Wren at the shop',
    'Great that we met Wren on Friday',
    'we told Wren it is great on Friday',
    'A Great Shop',
    'The Great Shop',
  ];
  expect([...findNames(texts, 0.6)]).toEqual(['wren']);
});

it('generates posts with every slot filled', () => {
  const texts = generatedTask(1, []).rows.map(({ text }) => text);
  expect(new Set(texts).size).toBeGreaterThan(10_000);
  expect(texts.filter((text) => /[{}|\n]|undefined/.test(text))).toEqual([]);
});
