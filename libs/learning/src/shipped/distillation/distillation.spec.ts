import { loadBackend } from '#affect/network/backend';
import { Tokeniser } from '#affect/text/tokeniser';
import { buildVocabulary } from '#affect/text/vocabulary';
import { Random } from '../../training/random.js';
import { borrowEmbeddings } from './borrowed-embeddings.js';
import { drawAlike } from './transfer-texts.js';

it('gives a rare word the row of the known words that the teacher puts near it', async () => {
  const vocabulary = ['<pad>', 'good', 'bad', 'fine', 'poor', 'superb', 'dire'];
  const embedding = { shape: [7, 1], data: Float32Array.from([9, 1, -1, 1, -1, 0, 0]) };
  const features = { shape: [6, 2], data: Float32Array.from([1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1]) };
  const borrowing = { wellKnown: 5, ridge: 0.001, most: 0.5, halfAt: 0 };
  const { weights } = borrowEmbeddings(
    await loadBackend('wasm'),
    { vocabulary, weights: { embedding } },
    features,
    borrowing,
  );
  expect([...weights.embedding.data]).toEqual([9, 1, -1, 1, -1, 0.5, -0.5].map((value) => expect.closeTo(value, 2)));
});

it('draws the texts that resemble the examples', () => {
  const [alike, other] = ['so angry and upset today', 'the quarterly report is due'];
  const pool = Array.from({ length: 400 }, (_, row) => (row % 4 === 0 ? alike : other));
  const tokeniser = new Tokeniser(buildVocabulary(pool), 16);
  expect(new Set(drawAlike(pool, Array(50).fill(alike), 40, tokeniser, new Random(1)))).toEqual(new Set([alike]));
});
