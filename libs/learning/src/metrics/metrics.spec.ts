import { areaUnderRoc, classificationReport } from './classification.js';
import { meanSquaredError, pearson } from './regression.js';
import { compareCorrelations } from './z-test.js';

it('weights the figures of the classes by their size', () => {
  const report = classificationReport([...'aaaabbc'], [...'aaabbcd']);
  expect(report.confusion).toEqual([
    [3, 1, 0, 0],
    [0, 1, 1, 0],
    [0, 0, 0, 1],
    [0, 0, 0, 0],
  ]);
  expect(report.classes[1]).toEqual({
    label: 'b',
    precision: 0.5,
    sensitivity: 0.5,
    specificity: 0.8,
    f1: 0.5,
    support: 2,
  });
  expect(report.weightedF1).toBeCloseTo((4 * (6 / 7) + 2 * 0.5) / 7);
  expect(report.macroF1).toBeCloseTo((6 / 7 + 0.5) / 3);
  expect(report.sensitivity).toBeCloseTo(4 / 7);
  expect(report.specificity).toBeCloseTo((4 + 2 * 0.8 + 5 / 6) / 7);
});

it('counts a tie as half in the area under the curve', () => {
  expect(areaUnderRoc([true, false, true, false], [0.9, 0.5, 0.5, 0.1])).toBe(3.5 / 4);
});

it('measures error and correlation', () => {
  expect(meanSquaredError([1, 2, 3], [1, 4, 2])).toBeCloseTo(5 / 3);
  expect(pearson([1, 2, 3, 4], [1, 3, 2, 4])).toBeCloseTo(0.8);
  expect(pearson([1, 2, 3], [5, 5, 5])).toBe(0);
});

it('gives the z that Buechel & Hahn report for their correlations', () => {
  const { z, p } = compareCorrelations({ r: 0.872, n: 1034 }, { r: 0.844, n: 1034 });
  expect(z).toBeCloseTo(2.42, 1);
  expect(p).toBeCloseTo(0.016, 2);
});
