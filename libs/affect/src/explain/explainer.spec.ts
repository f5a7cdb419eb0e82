import { openScorer } from '../scorer.js';
import { Explainer } from './explainer.js';

const FRAMES = [
  'The parcel came on Tuesday and I am %',
  'Honestly % about the new kettle from the shop',
  '@shop we got the table this morning, % with how it went',
];
const FEELINGS = ['furious', 'delighted', 'terrified', 'heartbroken', 'disgusted', 'thrilled'];
const CASES = FRAMES.flatMap((frame) => FEELINGS.map((feeling) => ({ feeling, text: frame.replace('%', feeling) })));

let scorer, explainer;

async function explain(text, title) {
  const [score] = await scorer.score([{ text, title }]);
  const [explanation] = await explainer.explain([{ text, title }], [score.emotion]);
  return { score, ...explanation };
}

beforeAll(async () => {
  [scorer, explainer] = await Promise.all([openScorer({ engine: 'cpu', threads: 1 }), Explainer.open({ threads: 1 })]);
});
afterAll(() => Promise.all([scorer.close(), explainer.close()]));

describe('the words behind a score', () => {
  it('are led by the one that names the feeling', async () => {
    for (const { text, feeling } of CASES) expect((await explain(text)).words[0].word).toBe(feeling);
  });

  it('are faithful: the served score falls most without the top word, and valence moves as stated', async () => {
    for (const { text } of CASES) {
      const { score, target, words } = await explain(text);
      const shorter = words.map(({ word }) => ({ text: text.replace(new RegExp(`(?<!\\w)${word}\\b`, 'gi'), '') }));
      const scores = await scorer.score(shorter);
      const [withoutTop, ...withoutOthers] = scores.map(({ emotions }) => emotions[target]);
      expect(withoutTop).toBeLessThan(Math.min(...withoutOthers));
      words.forEach(({ valence }, at) => expect(score.vad.valence - scores[at].vad.valence).toBeCloseTo(valence, 2));
    }
  });

  it('still differ where the score is all but certain with or without any of them', async () => {
    const { score, words } = await explain('so happy and delighted, I love it, wonderful, thrilled and grateful');
    expect(score.emotions.joy).toBeGreaterThan(0.95);
    expect(new Set(words.map(({ push }) => push)).size).toBeGreaterThan(words.length - 2);
  });

  it('count a repeated word once, with all its places', async () => {
    const { words } = await explain('Furious, furious, FURIOUS about the kettle');
    expect(words[0]).toMatchObject({
      word: 'Furious',
      places: [
        [0, 7],
        [9, 16],
        [18, 25],
      ],
    });
    expect(words[0].push).toBeGreaterThan(1);
  });

  it('include a word whose absence leaves nothing, or nothing English', async () => {
    const foreign = 'der Kessel ist schon wieder kaputt und niemand antwortet';
    expect((await scorer.score([{ text: foreign }]))[0].status).toBe('unsupported-language');
    const explanations = await explainer.explain(
      [{ text: 'furious' }, { text: `furious ${foreign}` }],
      ['anger', 'anger'],
    );
    for (const { words } of explanations) expect(words[0]).toMatchObject({ word: 'furious', push: expect.any(Number) });
  });

  it('come from headline and body, as far as the model reads', async () => {
    const body = Array.from({ length: 3000 }, (_, at) => `The council met in room ${at}.`).join(' ');
    const { score, text, words } = await explain(`${body} Wonderful!`, 'Terrified residents flee');
    expect(score.truncated).toBe(true);
    expect(`Terrified residents flee\n${body}`.startsWith(text)).toBe(true);
    expect(text.length).toBeLessThan(1000);
    expect(words.map(({ word }) => word)).toEqual(expect.arrayContaining(['Terrified', 'council']));
    const [ofReadPart] = await scorer.score([{ text }]);
    expect(ofReadPart.truncated).toBe(false);
    expect(ofReadPart.vad.valence).toBeCloseTo(score.vad.valence, 1);
  });

  it('are the same on the reference engine', async () => {
    const reference = await Explainer.open({ engine: 'tensorflow' });
    const { text, target, words } = await explain(CASES[0].text);
    const [theirs] = await reference.explain([{ text }], [target]).finally(() => reference.close());
    expect(theirs.words[0].word).toBe(words[0].word);
    expect(Math.abs(theirs.words[0].push - words[0].push)).toBeLessThan(0.3);
  });
});
