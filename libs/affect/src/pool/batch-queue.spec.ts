import { BatchQueue } from './batch-queue.js';

const range = (count, from = 0) => Array.from({ length: count }, (_, index) => from + index);

/** A queue that doubles numbers, and finishes a batch only when told to. */
function heldQueue() {
  const batches = [];
  const queue = new BatchQueue(
    { running: 3, fullSize: 4, largestSize: 8 },
    (items) =>
      new Promise((resolve, reject) => batches.push({ items, reject, finish: () => resolve(items.map((n) => 2 * n)) })),
  );
  const finish = async (index) => {
    batches[index].finish();
    await new Promise(setImmediate);
  };
  return { queue, batches, finish, sizes: () => batches.map(({ items }) => items.length) };
}

it('starts a lone item at once, and joins those that arrive meanwhile', async () => {
  const { queue, finish, sizes } = heldQueue();
  const calls = [queue.run([1]), queue.run([2]), queue.run([3, 4])];
  expect(sizes()).toEqual([1]);
  await finish(0);
  await finish(1);
  expect(sizes()).toEqual([1, 3]);
  expect(await Promise.all(calls)).toEqual([[2], [4], [6, 8]]);
});

it('does not hold back items that fill a batch', () => {
  const { queue, sizes } = heldQueue();
  for (const item of range(5)) queue.run([item]);
  expect(sizes()).toEqual([1, 4]);
});

it('bounds the batches under way and their size, and keeps the order whichever ends first', async () => {
  const { queue, finish, sizes } = heldQueue();
  const call = queue.run(range(30));
  expect(sizes()).toEqual([8, 8, 8]);
  for (const index of [2, 1, 4, 3, 0]) await finish(index);
  expect(await call).toEqual(range(30).map((n) => 2 * n));
});

it('fails only the calls in a failed batch', async () => {
  const { queue, batches, finish } = heldQueue();
  const [failing, sound] = [queue.run(range(4)), queue.run(range(4, 1))];
  batches[0].reject(new Error('broken'));
  await expect(failing).rejects.toThrow('broken');
  await finish(1);
  expect(await sound).toEqual([2, 4, 6, 8]);
  await queue.drained();
});
