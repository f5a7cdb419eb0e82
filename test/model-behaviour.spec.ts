import { openScorer } from '#affect/scorer';
import * as wordings from './support/wordings.js';

// The shipped model, through the engine that serves. No text here is one that the recipe generates.

let scorer;
beforeAll(async () => (scorer = await openScorer({ engine: 'cpu', threads: 1 })));
afterAll(() => scorer.close());

const scoreAll = (texts) => scorer.score(texts.map((text) => ({ text })));
const scoreOf = async (text) => (await scoreAll([text]))[0];
const valuesOf = ({ emotions, intensity, vad }) => [emotions, intensity, vad].flatMap(Object.values);
const gapBetween = (one, other) => Math.max(...valuesOf(one).map((value, at) => Math.abs(value - valuesOf(other)[at])));

const isComplaint = ({ emotion, emotions, vad }) =>
  ['anger', 'disgust', 'sadness', 'fear'].includes(emotion) && emotions.joy < 0.5 && vad.valence < 0;
const isPraise = ({ emotion, vad }) => emotion === 'joy' && vad.valence > 0;
const isPlain = ({ emotion, intensity, vad }) =>
  emotion === 'neutral' && Math.max(...Object.values(intensity)) < 0.2 && Math.abs(vad.valence) < 0.25;

/** What the model gets wrong today; docs/model-card.md counts them. One may be mended, but none may be added. */
const KNOWN_MISSES = [
  'Never been satisfied with their broadband',
  'Nobody at that branch was helpful',
  "I can't thank your team enough",
  'You never disappoint',
  'Nothing beats a Sunday at your cafe',
  'Could not have asked for a nicer guide',
  'Cheers for scratching my car',
  'Oh wonderful, another price rise',
  "Thanks for making me miss my sister's wedding",
  'Love how your app logs me out every five minutes',
  "I'd appreciate a refund for the mouldy bread, thanks",
  'Good morning, why has my account been frozen for a week?',
  'Nice of you to double the bill without asking',
  'Could someone please finally fix the lift? It has been broken for a month',
];

async function newMisses(texts, isRight) {
  const scores = await scoreAll(texts);
  return texts.filter((text, at) => !isRight(scores[at], at) && !KNOWN_MISSES.includes(text));
}

describe('typographic forms', () => {
  it.each([
    ["I don't trust this airline", 'I don’t trust this airline'],
    ["I don't trust this airline", 'Ｉ ｄｏｎ＇ｔ ｔｒｕｓｔ ｔｈｉｓ ａｉｒｌｉｎｅ'],
    ["I don't trust this airline", '𝐈 𝐝𝐨𝐧’𝐭 𝐭𝐫𝐮𝐬𝐭 𝐭𝐡𝐢𝐬 𝐚𝐢𝐫𝐥𝐢𝐧𝐞'],
    ['cold & late', 'cold &amp; late'],
    ['what a "treat"... never again', 'what a “treat”… never\u00a0again'],
    ['so proud of you 👏', 'so proud of you 👏🏾 https://example.com/a'],
  ])('scores %s the same as %s', async (...texts) => {
    expect(gapBetween(...(await scoreAll(texts)))).toBeLessThan(0.03);
  });
});

it.each([
  ["I'm not pleased with the repair", isComplaint],
  ['I don’t trust this airline', isComplaint],
  ['Kindly quit billing me twice', isComplaint],
  ['Thanks a lot for losing my bag', isComplaint],
  ['Lovely staff 💓💓', isPraise],
  ['☹ ☹', ({ emotion }) => emotion === 'sadness'],
  ['They make shelves on Tuesdays', isPlain],
  ['A chair', isPlain],
])('reads what other tools misread: %s', async (text, isRight) => {
  expect(isRight(await scoreOf(text))).toBe(true);
});

describe('many wordings', () => {
  it.each([
    ['negated praise is a complaint', wordings.NEGATED_PRAISE, isComplaint],
    ['a negated complaint is praise', wordings.NEGATED_COMPLAINTS, isPraise],
    ['politeness does not hide a complaint', wordings.POLITE_COMPLAINTS, isComplaint],
    ['sincere thanks are taken at their word', wordings.SINCERE_THANKS, isPraise],
    ['plain facts have no feeling', wordings.PLAIN_FACTS, isPlain],
    [
      'an emoji means what it is used for',
      wordings.EMOJI_POSTS.map(({ text }) => text),
      ({ emotion }, at) => emotion === wordings.EMOJI_POSTS[at].emotion,
    ],
  ])('%s', async (_, texts, isRight) => expect(await newMisses(texts, isRight)).toEqual([]));
});

describe('language', () => {
  it.each(['Huduma yenu ni mbaya sana 🙂', 'El servicio fue horrible y nadie contesta 🙂', 'サービスが最悪でした 🙂'])(
    'is not scored by its emoji: %s',
    async (text) => expect(await scoreOf(text)).toMatchObject({ status: 'unsupported-language', emotion: null }),
  );

  it.each(['omg no', 'ugh', 'lol same', 'meh', 'yesss'])('is English in: %s', async (text) => {
    expect((await scoreOf(text)).status).toBe('scored');
  });
});

describe('size', () => {
  it('reads a flood as the few tokens that it says', async () => {
    const [flood, plain] = await scoreAll([`wow ${'😂'.repeat(5000)}`, 'wow 😂😂']);
    expect(gapBetween(flood, plain)).toBeLessThan(0.03);
  });

  it('cuts a long text, and leaves its neighbours unchanged', async () => {
    const [before, long] = await scoreAll(['so glad you came', 'still waiting '.repeat(400)]);
    expect(long).toMatchObject({ status: 'scored', truncated: true });
    expect(before.truncated).toBe(false);
    expect(gapBetween(before, await scoreOf('so glad you came'))).toBeLessThan(0.03);
  });

  it('gives every text the same fields', async () => {
    const fieldsOf = (score) => [score, score.emotions, score.intensity, score.vad].map(Object.keys);
    const [eager, plain] = await scoreAll(["Can't wait for Friday", 'A chair']);
    expect(fieldsOf(eager)).toEqual(fieldsOf(plain));
  });
});

describe.each(['Waiting to hear back from _', '_ really let us down this time', 'Had a lovely chat with _ today'])(
  'a name in: %s',
  (sentence) => {
    it.each(
      [
        ['Emily', 'Jamal', 'Mohammed', 'Priya', 'Oluwaseun', 'john'],
        ['@wren', '@angry_customer', '@sunshine99'],
        ['Nike', 'Samsung', 'Ryanair', 'Zorblax'],
      ].map((names) => [names]),
    )('does not move the score: %j', async (names) => {
      const [first, ...others] = await scoreAll(names.map((name) => sentence.replace('_', name)));
      expect(Math.max(...others.map((other) => gapBetween(first, other)))).toBeLessThan(0.03);
    });
  },
);
