import { csvOf, Scratch } from './support/labelled-texts.js';
import { runCli } from './support/server.js';

const scratch = new Scratch();
afterAll(() => scratch.remove());

const run = (input, ...flags) => runCli(['map', '-', ...flags], { input });
async function map(input, ...flags) {
  const { code, stdout, stderr } = await run(input, ...flags);
  if (code !== 0) throw new Error(stderr);
  return stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

const WORDS = 'word,joy,anger,sadness,fear,disgust\nfeast,4.5,1,1,1,1\nfuneral,1,2,5,3,1.5\n';

it('adds VAD to emotions, the same from any stated scale or spelling', async () => {
  const [feast, funeral] = await map(WORDS, '--to', 'vad');
  expect(feast).toMatchObject({ word: 'feast', joy: 4.5 });
  expect(feast.valence).toBeGreaterThan(0.15);
  expect(funeral.valence).toBeLessThan(-0.15);

  const percent = 'Word;Happiness_Mean;Happiness_SD;Anger;Sadness;Fear;Disgust\nfeast;87,5;3;0;0;0;0\n';
  const [onNine] = await map(percent, '--to', 'vad', '--scale', '0..100', '--to-scale', '1..9');
  expect(onNine.valence).toBeCloseTo(5 + 4 * feast.valence, 2);
});

it('adds only the missing emotions to VAD, and leaves them empty where a rating is', async () => {
  const input =
    'word,V.Mean.Sum,V.Mean.F,A.Mean.Sum,D.Mean.Sum,fear\nfeast,8,1,6,6,own\nfuneral,2,9,5,3,own\nodd,,,5,5,own\n';
  const [feast, funeral, odd] = await map(input, '--to', 'emotions');
  expect(feast.joy).toBeGreaterThan(feast.sadness);
  expect(funeral.sadness).toBeGreaterThan(funeral.joy);
  expect([feast.fear, odd.joy]).toEqual(['own', null]);
});

describe('with --fit', () => {
  const grid = Array.from({ length: 81 }, (_, item) => ({
    valence: 1 + (item % 9),
    arousal: 1 + Math.floor(item / 9),
  }));
  const rated = grid.map((vad) => ({ ...vad, joy: 10 * vad.valence, anger: 10 * vad.arousal }));
  const fit = scratch.file('rated.csv', csvOf(rated));

  it('learns the ratings that the file has, in its units', async () => {
    const [item] = await map('valence,arousal\n7,3\n', '--to', 'emotions', '--fit', fit);
    expect(Object.keys(item)).toEqual(['valence', 'arousal', 'joy', 'anger']);
    expect(Math.abs(item.joy - 70) + Math.abs(item.anger - 30)).toBeLessThan(10);
    expect(await map('valence,arousal\n0.5,-0.5\n', '--to', 'emotions', '--fit', fit, '--scale=-1..1')).toMatchObject([
      { joy: item.joy },
    ]);
  });

  it('refuses another scale, and too few rows', async () => {
    expect((await run('valence,arousal\n70,30\n', '--to', 'emotions', '--fit', fit)).stderr).toMatch(
      /span 30\.\.70, and those of --fit 1\.\.9/,
    );
    const few = scratch.file('few.csv', csvOf(rated.slice(0, 10)));
    expect((await run('valence,arousal\n7,3\n', '--to', 'emotions', '--fit', few)).stderr).toMatch(
      /too few rows to fit on/,
    );
  });
});

it.each([
  ['word,joy,anger\nfeast,4,1\n', ['--to', 'vad'], /no column for sadness, fear, disgust/],
  [WORDS, ['--to', 'vad', '--scale', '0..1'], /line 2: 4.5 in column "joy" is outside the scale 0\.\.1/],
  [WORDS.replace('4.5', 'high'), ['--to', 'vad'], /line 2: "high" in column "joy" is not a number/],
  ['valence,arousal,dominance\n2,4,3\n', ['--to', 'emotions'], /scale in doubt.*--scale/],
  [
    'valence1,valence2,arousal,dominance\n2,2,8,3\n',
    ['--to', 'emotions'],
    /valence could be any of "valence1", "valence2"/,
  ],
])('names what is wrong with %j', async (input, flags, message) => {
  expect(await run(input, ...flags)).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(message) });
});
