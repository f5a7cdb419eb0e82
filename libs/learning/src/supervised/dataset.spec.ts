import * as fc from 'fast-check';
import { classesOf, splitByText } from './dataset.js';

const SHARES = { dev: 0.1, test: 0.2 };
const COPIES = [(text) => text, (text) => `${text.toUpperCase()}!!`, (text) => `@wren ${text} https://example.org/1`];

it('keeps all the copies of a text on one side, whatever their labels, and loses no row', async () => {
  const row = fc.record({
    number: fc.nat(40),
    copy: fc.constantFrom(...COPIES),
    label: fc.constantFrom('a', 'b', 'c'),
  });
  await fc.assert(
    fc.property(fc.array(row, { minLength: 1, maxLength: 200, size: 'max' }), fc.nat(), (rows, seed) => {
      const data = classesOf(rows.map(({ number, copy, label }) => ({ text: copy(`post ${number}`), label })));
      const { train, dev, test } = splitByText(data, SHARES, seed);
      const numbers = [train, dev, test].flatMap((part) => [
        ...new Set(part.map(({ text }) => /post (\d+)/i.exec(text)[1])),
      ]);
      expect(new Set(numbers).size).toBe(numbers.length);
      expect(train.length + dev.length + test.length).toBe(rows.length);
    }),
  );
});

it('holds out the same share of each class, but trains on a class of one text', () => {
  const labels = [...'a'.repeat(100), ...'b'.repeat(10), 'c'];
  const { train, dev, test } = splitByText(
    classesOf(labels.map((label, row) => ({ text: `post ${row}`, label }))),
    SHARES,
    1,
  );
  const sizes = (rows) => [0, 1, 2].map((label) => rows.filter(({ targets }) => targets[label]).length);
  expect([train, dev, test].map(sizes)).toEqual([
    [70, 7, 1],
    [10, 1, 0],
    [20, 2, 0],
  ]);
});
