import * as fc from 'fast-check';
import { KdTree } from './kd-tree.js';
import { KnnRegressor } from './knn.js';

it('finds the neighbours that a full search finds, ties included', async () => {
  const point = fc.array(
    fc.nat(5).map((level) => level / 5),
    { minLength: 3, maxLength: 3 },
  );
  await fc.assert(
    fc.property(
      fc.array(point, { minLength: 1, maxLength: 300, size: 'max' }),
      point,
      fc.integer({ min: 1, max: 40 }),
      (points, query, k) => {
        const distances = points.map((other) =>
          other.reduce((sum, value, axis) => sum + (query[axis] - value) * (query[axis] - value), 0),
        );
        const expected = [...points.keys()].sort((a, b) => distances[a] - distances[b]).slice(0, k);
        expect([...new KdTree(points, k).nearest(query)]).toEqual(expected);
      },
    ),
  );
});

it('averages each output over its own number of neighbours', () => {
  const regressor = new KnnRegressor({
    inputs: [[0], [1], [5]],
    outputs: [
      [1, 1, 1],
      [2, 2, 2],
      [9, 9, 9],
    ],
    k: [1, 2, 100],
  });
  expect(regressor.predict([0.9])).toEqual([2, 1.5, 4]);
});
