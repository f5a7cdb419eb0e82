import { runBaseline } from './baselines.js';
import { growForest } from './forest.js';
import { kernelSpace, solveSvm } from './svm.js';
import { fitTfIdf, stemsOf } from './tf-idf.js';

const sparse = (...values) => ({
  features: [...values.keys()].filter((at) => values[at]),
  values: values.filter(Boolean),
});
const CORNERS = [sparse(0, 0), sparse(1, 1), sparse(0, 1), sparse(1, 0)];
const sidesProblem = (targets) => ({
  targets,
  bounds: targets.map((side) => (side > 0 ? [0, 100] : [-100, 0])),
  margin: 0,
});

it('preprocesses as the paper does, and weighs rare stems more', () => {
  expect(stemsOf('The 3 dogs PLAYED, and were playing!')).toEqual(['dog', 'plai', 'plai']);
  const { values } = fitTfIdf(['dog cat', 'dog', 'dog bird'])('cat dog fish');
  expect(values[0] / values[1]).toBeCloseTo(1 + Math.log(2));
  expect(Math.hypot(...values)).toBeCloseTo(1);
});

it('finds the line of the widest margin', () => {
  const decide = solveSvm(
    kernelSpace([sparse(1, 0), sparse(3, 0), sparse(0, 1)], { kernel: 'linear' }),
    sidesProblem([1, 1, -1]),
  );
  expect(Math.abs(decide(sparse(2, 0)) - 2)).toBeLessThan(0.1);
  expect(Math.abs(decide(sparse(1, 1)))).toBeLessThan(0.1);
});

it('separates with a kernel, and with trees, what no line can', () => {
  const sides = [-1, -1, 1, 1];
  const decide = solveSvm(kernelSpace(CORNERS, { kernel: 'rbf', gamma: 2 }), sidesProblem(sides));
  expect(CORNERS.map((corner) => Math.round(decide(corner)))).toEqual(sides);

  const vectors = Array(10).fill(CORNERS).flat();
  const forest = growForest({
    vectors,
    targets: vectors.map((_, row) => [sides[row % 4]]),
    weights: vectors.map(() => 1),
    trees: 20,
    breadth: 4,
    seed: 1,
  });
  expect(CORNERS.map((corner) => Math.round(forest(corner, 9)[0]))).toEqual(sides);
});

it.each(['forest', 'svm'])('fits a %s to each score, on the rows that have it', (baseline) => {
  const rows = ['awful', 'fine', 'superb'].flatMap((word, grade) => [
    { text: `${word} meal`, targets: [100 + 10 * grade, NaN] },
    { text: `${word} trip`, targets: [NaN, -grade] },
  ]);
  const { test } = runBaseline(
    baseline,
    { task: 'regress', labels: ['taste', 'delay'], train: Array(8).fill(rows).flat(), dev: rows, test: rows },
    1,
  );
  expect(test.scores.map(({ rows }) => rows)).toEqual([3, 3]);
  expect(test.scores[0].mse).toBeLessThan(2);
  expect(test.scores[1].mse).toBeLessThan(0.02);
});
