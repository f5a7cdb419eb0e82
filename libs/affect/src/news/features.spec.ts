import * as fc from 'fast-check';
import { featureNames, featuresOf, piecesOf } from './features.js';

it('cuts a body into sentences, and keeps a short one with the next', () => {
  const body = 'The dam held through the night. Mr. Reed said “it is safe now.”\n\nA line without a full stop\nEnd';
  expect(piecesOf(body)).toEqual([
    'The dam held through the night.',
    'Mr. Reed said “it is safe now.”',
    'A line without a full stop',
    'End',
  ]);
});

it('loses nothing of any body, and makes no piece too long to score', async () => {
  const parts = fc.constantFrom('word ', 'Stop. ', '\n', '😱', 'x'.repeat(700), 'and on '.repeat(90));
  const bare = (text) => text.replace(/\s/g, '');
  await fc.assert(
    fc.property(fc.array(parts), (chosen) => {
      const pieces = piecesOf(chosen.join(''));
      expect(bare(pieces.join(''))).toBe(bare(chosen.join('')));
      expect(pieces.filter((piece) => [...piece].length > 300)).toEqual([]);
    }),
  );
});

it('gives no spread or peak for a body of two sentences', () => {
  const level = (value) => Array(32).fill(value);
  const valence = (sentences) => {
    const values = featuresOf({ headline: level(1), sentences: sentences.map(level) }, 'article');
    return values.filter((_, at) => featureNames('article')[at].endsWith('.valence'));
  };
  expect(valence([0, 0.25, 0.5])).toEqual([1, 0.25, 0.25, 0.5, 0.75]);
  expect(valence([0, 0.5])).toEqual([1, 0.25, NaN, NaN, 0.75]);
});
