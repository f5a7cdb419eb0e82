import { openScorer } from '#affect/scorer';

// The shipped model, through the engine that serves. No text here is one that the recipe generates.
// Wordings that it gets wrong are listed in docs/model-card.md.

let scorer;
beforeAll(async () => (scorer = await openScorer({ engine: 'cpu', threads: 1 })));
afterAll(() => scorer.close());

const scoreAll = (texts) => scorer.score(texts.map((text) => ({ text })));
const scoreOf = async (text) => (await scoreAll([text]))[0];
const valuesOf = ({ emotions, intensity, vad }) => [emotions, intensity, vad].flatMap(Object.values);
const gapBetween = (one, other) => Math.max(...valuesOf(one).map((value, at) => Math.abs(value - valuesOf(other)[at])));

async function expectComplaint(text) {
  const { emotion, emotions, vad } = await scoreOf(text);
  expect(['anger', 'disgust', 'sadness', 'fear']).toContain(emotion);
  expect(emotions.joy).toBeLessThan(0.5);
  expect(vad.valence).toBeLessThan(0);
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

describe('negation', () => {
  it.each([
    "I'm not pleased with the repair",
    'Not happy about how this was handled',
    "We weren't impressed by the rental car",
    'That was not a good experience',
    "I didn't enjoy the concert one bit",
    'I don’t trust this airline',
  ])('reads a complaint in: %s', expectComplaint);

  it.each(["Couldn't be happier with the repair", "Can't wait for Friday", 'Not bad at all, I really like it'])(
    'reads none in: %s',
    async (text) => {
      const { emotion, vad } = await scoreOf(text);
      expect(emotion).toBe('joy');
      expect(vad.valence).toBeGreaterThan(0);
    },
  );
});

describe('politeness', () => {
  it.each([
    'Kindly quit billing me twice',
    'Thanks a lot for losing my bag',
    'Please stop texting me at 3am',
    'Thank you so much for cancelling our flight with no warning',
    'Great job breaking the login page again',
    'Would you kindly explain why my suitcase is still missing',
  ])('does not hide the complaint in: %s', expectComplaint);

  it.each([
    'Thanks a lot for finding my bag',
    'Thank you for the wonderful evening',
    'Great job fixing the login page',
  ])('is taken at its word in: %s', async (text) => expect((await scoreOf(text)).emotion).toBe('joy'));
});

describe('emoji', () => {
  it.each([
    ['Lovely staff 💓💓', 'joy'],
    ['New sofa came 🥰', 'joy'],
    ['☹ ☹', 'sadness'],
    ['😢😢😢', 'sadness'],
    ['Last day here 💔', 'sadness'],
    ['The queue 😡', 'anger'],
    ['Their soup 🤮', 'disgust'],
    ['That noise from the engine 😨', 'fear'],
  ])('%s is %s', async (text, emotion) => {
    expect(await scoreOf(text)).toMatchObject({ status: 'scored', emotion });
  });
});

describe('plain facts', () => {
  it.each([
    'They make shelves on Tuesdays',
    'A chair',
    'The ferry departs at noon',
    'Version 4.2 adds a settings page',
    'The committee meets every second month',
    'Water boils at 100 degrees',
  ])('have no feeling: %s', async (text) => {
    const { emotion, intensity, vad } = await scoreOf(text);
    expect(emotion).toBe('neutral');
    expect(Math.max(...Object.values(intensity))).toBeLessThan(0.2);
    expect(Math.abs(vad.valence)).toBeLessThan(0.25);
  });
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
