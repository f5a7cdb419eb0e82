import { Readable } from 'node:stream';
import { readLabelledFile } from './labelled-file.js';

function read(labels, options = {}) {
  const csv = ['text;label', ...labels.map((label, row) => `post ${row};${label}`)].join('\n');
  return readLabelledFile(
    { name: 'a.csv', bytes: Readable.from([Buffer.from(csv)]) },
    { label: 'label', warn() {}, ...options },
  );
}

it.each([
  [
    ['Joy', 'joy ', 'joy.', 'NA'],
    ['Joy', 'NA'],
  ],
  [
    ['1', '1.0', '5'],
    ['1', '5'],
  ],
])('reads %j as the classes %j', async (labels, classes) => {
  expect(await read(labels)).toMatchObject({ task: 'classify', labels: classes });
});

it.each([
  [
    ['0.5', '−1', '1e-2', '1,200.5'],
    [0.5, -1, 0.01, 1200.5],
  ],
  [
    ['0,5', '1,250', '1.200,5', '1 200'],
    [0.5, 1.25, 1200.5, 1200],
  ],
  [
    ['1.250', '2.125'],
    [1.25, 2.125],
  ],
])('reads %j as the scores %j', async (labels, scores) => {
  expect((await read(labels)).rows.map(({ targets }) => targets[0])).toEqual(scores);
});

it.each([
  [['1,250', '2,500'], /line 2: "1,250".*decimal comma or a thousands separator/],
  [['0.5', '0,5'], /line 3: "0,5".*line 2 has a decimal point/],
  [['0.5', '0.7', 'high'], /line 4: "high".*not a number/],
  [['0.5', '(0.7)', '(0.2)'], /line 3: "\(0.7\)".*not a number/],
  [['0.5', 'NA'], /line 3: the label.*is empty/],
  [Array.from({ length: 40 }, (_, row) => `id${row}`), /40 different values in 40 rows/],
])('refuses %j', async (labels, message) => {
  await expect(read(labels)).rejects.toThrow(message);
});

it('leaves out unlabelled rows on request', async () => {
  expect((await read(['a', '', 'b'], { skipUnlabelled: true })).rows.map(({ text }) => text)).toEqual([
    'post 0',
    'post 2',
  ]);
});
