import { Random } from '../training/random.js';
import { fitKnn } from './choose-k.js';

it('chooses few neighbours for a fine pattern and many for a noisy one', () => {
  const random = new Random(1);
  const inputs = Array.from({ length: 500 }, () => [random.next()]);
  const { k, pearson } = fitKnn({ inputs, outputs: inputs.map(([x]) => [Math.sin(60 * x), x + 2 * random.next()]) });
  expect(k[0]).toBeLessThan(6);
  expect(k[1]).toBeGreaterThan(20);
  expect(pearson[0]).toBeGreaterThan(0.98);
  expect(pearson[1]).toBeLessThan(0.6);
});
