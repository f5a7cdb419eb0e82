import { fromServed, toServed } from '#affect/model/heads';
import { createVadMapper } from '#affect/model/vad-map';
import { EMOTIONS } from '#contracts/emotions';
import { createModel } from '../training/create-model.js';
import { Random } from '../training/random.js';
import { emotionFigures } from './benchmarks.js';
import { chooseCuts } from './calibration.js';
import { fitVadMap } from './vad-fit.js';

const random = new Random(1);

describe('chooseCuts', () => {
  // A weak signal, where the best F1 comes from calling far too many posts emotional.
  const values = Array.from({ length: 1000 }, () => random.next());
  const rows = values.map((value, row) => ({
    text: String(row),
    labels: random.next() < 0.1 + 0.2 * value ? EMOTIONS : [],
  }));
  const benchmark = { emotions: EMOTIONS, rows };
  const read = (text) => ({ emotions: EMOTIONS.map(() => values[text]) });

  it('gives up F1 to keep a share true', () => {
    const [free, held] = [1, 0.03].map((limit) =>
      emotionFigures(benchmark, 'anger', read, chooseCuts([benchmark], read, limit)[0]),
    );
    expect(free.share - free.trueShare).toBeGreaterThan(0.1);
    expect(Math.abs(held.share - held.trueShare)).toBeLessThan(0.04);
  });

  it('is as wary of joy as its share allows', () => {
    const cut = chooseCuts([benchmark], read, 0.05)[EMOTIONS.indexOf('joy')];
    const { share, trueShare } = emotionFigures(benchmark, 'joy', read, cut);
    expect(trueShare - share).toBeGreaterThan(0.02);
    expect(trueShare - share).toBeLessThan(0.06);
  });
});

describe('fitVadMap', () => {
  const network = { embeddingSize: 2, hiddenSize: 2, bidirectional: false, pooling: 'last', maxTokens: 4 };
  const heads = [{ name: 'intensity', kind: 'multi-label', labels: ['surprise', 'anger', 'joy'] }];
  const model = createModel({ name: 'test', network, heads, vocabulary: ['<pad>'], seed: 1 });
  const grid = { inputs: ['joy', 'anger'], levels: 9 };
  // The intensities decide valence and arousal; only the direct head knows dominance.
  const texts = Array.from({ length: 700 }, () => {
    const [surprise, anger, joy, dominance, noise] = Array.from({ length: 5 }, () => random.next());
    return {
      intensity: [surprise, anger, joy],
      rated: [joy - anger, anger, dominance],
      direct: [noise, noise, dominance],
    };
  });

  it('maps intensities to VAD, without jumps', () => {
    const map = createVadMapper(fitVadMap(model, grid, texts).model);
    expect(map([0, 0.2, 0.7]).slice(0, 2)).toEqual([expect.closeTo(0.5, 1), expect.closeTo(0.2, 1)]);
    const path = Array.from({ length: 201 }, (_, step) => map([0, 0.5, step / 200])[0]);
    expect(Math.max(...path.slice(1).map((valence, step) => Math.abs(valence - path[step])))).toBeLessThan(0.02);
  });

  it('blends each dimension toward the better source', () => {
    const fitted = fitVadMap(model, grid, texts.slice(0, 500), texts.slice(500)).model;
    expect(fitted.manifest.vadMap.blend).toEqual([1, 1, 0]);
    expect(createVadMapper(fitted)([0, 0.2, 0.7], [0, 0, 7])[2]).toBe(1);
  });
});

it('serves a cut as 0.5 and all up to a floor as 0, and can undo both', () => {
  const [cut, floored] = [{ cuts: [0.3] }, { floors: [0.2] }];
  expect([0.3, 1].map((value) => toServed(cut, 0, value))).toEqual([0.5, 1]);
  expect([0.1, 0.6, 1].map((value) => toServed(floored, 0, value))).toEqual([0, expect.closeTo(0.5), 1]);
  expect([fromServed(cut, 0, 0.5), fromServed(floored, 0, 0.5)]).toEqual([expect.closeTo(0.3), expect.closeTo(0.6)]);
});
