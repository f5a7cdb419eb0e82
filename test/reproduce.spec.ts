import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { packagePath } from '#platform/package-path';
import { Random } from '#learning/training/random';
import { csvOf, labelledTexts, Scratch, TOPIC_WORDS } from './support/labelled-texts.js';
import { runCli } from './support/server.js';

const scratch = new Scratch();
afterAll(() => scratch.remove());

function corpusFile(path, lines) {
  mkdirSync(dirname(scratch.path(path)), { recursive: true });
  writeFileSync(scratch.path(path), typeof lines === 'string' ? lines : `${lines.join('\n')}\n`);
}
const reproduce = (...flags) =>
  runCli([
    'reproduce',
    '--corpora',
    scratch.folder,
    '--out',
    scratch.path('out'),
    '--work',
    scratch.path('work'),
    ...flags,
  ]);
const output = (name) => readFileSync(scratch.path(`out/${name}`), 'utf8');
const lineOf = (start) =>
  output('tables.md')
    .split('\n')
    .find((line) => line.startsWith(start));

it('says how to get a corpus that is missing', async () => {
  expect((await reproduce('--benchmarks', 'isear')).stderr).toMatch(
    /isear.csv is missing.*moodwire corpora download isear/,
  );
});

it('runs only the cells that are missing or whose data has changed', async () => {
  const writeIsear = (each) =>
    corpusFile('isear/isear.csv', [
      'Field1|SIT|STATE|',
      ...labelledTexts(TOPIC_WORDS, each).map(({ text, label }) => `${label}|${text}|1|`),
    ]);
  const run = async (methods, seeds) =>
    (await reproduce('--benchmarks', 'isear', '--methods', methods, '--seeds', seeds)).stderr;
  writeIsear(40);
  expect(await run('svm,forest,lstm', '1')).toContain('0 of 3 cells are done');
  expect(await run('svm,forest', '2')).toContain('2 of 3 cells are done');
  expect(lineOf('| ISEAR')).toMatch(
    /^\| ISEAR \| 100.0 ± 0.0 \(2\)<br>\*47.0\* \| 100.0 \(1\)<br>\*54.3\* \| [\d.]+ \(1\)<br>\*54.2\* \| not run/,
  );

  writeIsear(44);
  expect(await run('forest', '1')).toContain('0 of 1 cells are done');
  expect(JSON.parse(output('first-paper.json')).filter(({ method }) => method === 'forest')).toHaveLength(1);
});

it("fills the English rows of the second paper only from a user's ratings", async () => {
  const random = new Random(1);
  const items = Array.from({ length: 120 }, (_, id) => {
    const [v, a, d] = [random.next(), random.next(), random.next()];
    return { id, word: `w${id}`, vad: [v, a, d], five: [v, a, 1 - v, 1 - d, (1 - v) * a] };
  });
  const on = (values, low, high) => values.map((value) => low + value * (high - low));
  const table = (header, cellsOf, separator = ',') => [header, ...items.map((item) => cellsOf(item).join(separator))];
  const semeval = ({ id, five: [joy, anger, sadness, fear, disgust] }) =>
    [id, ...on([anger, disgust, fear, joy, sadness, 0], 0, 100)].join(' ');
  corpusFile(
    'redondo2007/Redondo(2007).csv',
    table('S-Word,Val-Mn-All,Aro-Mn-All,Dom-Mn-All', ({ word, vad }) => [word, ...on(vad, 1, 9)]),
  );
  corpusFile(
    'anew/anew.csv',
    table('description-word,valence-mean,arousal-mean,dominance-mean', ({ word, vad }) => [word, ...on(vad, 1, 9)]),
  );
  corpusFile(
    'ferre2016-subset/Ferre-2017-DiscreteEmotions.tsv',
    table('header', ({ word, five }) => [0, 0, word, 0, ...on(five, 1, 5)], '\t'),
  );
  corpusFile(
    'emobank/emobank.csv',
    table('id,split,V,A,D,text', ({ id, word, vad }) => [`SemEval_${id}`, 'train', ...on(vad, 1, 5), word]),
  );
  for (const [set, part] of [
    ['trial', items.slice(0, 20)],
    ['test', items.slice(20)],
  ]) {
    corpusFile(
      `semeval2007/affectivetext_${set}.xml`,
      part.map(({ id, word }) => `<instance id="${id}">${word}</instance>`),
    );
    corpusFile(`semeval2007/affectivetext_${set}.emotions.gold`, part.map(semeval));
    corpusFile(
      `semeval2007/affectivetext_${set}.valence.gold`,
      part.map(({ id }) => `${id} 0`),
    );
  }
  for (const rater of ['F1', 'F2', 'F3', 'M1', 'M2', 'M3'])
    corpusFile(`semeval2007/Annotations/${rater}.txt`, items.map(semeval));

  await reproduce('--paper', '2');
  expect(lineOf('| A | English')).toContain('no data');
  expect(lineOf('| C | EmoBank')).toMatch(/\| 120 \| 0\.9\d\d<br>/);

  const stevenson = items.map(({ word, five }) => {
    const [mean_hap, mean_ang, mean_sad, mean_fear, mean_dis] = on(five, 1, 5);
    return { word, mean_hap, sd_hap: 1, mean_ang, mean_sad, mean_fear, mean_dis };
  });
  await reproduce('--paper', '2', '--stevenson', scratch.file('stevenson.csv', csvOf(stevenson)));
  expect(lineOf('| B | English → Spanish')).toMatch(/\| 120 \| 0\.9\d\d<br>/);
  expect(output('tables.md')).not.toContain('| no data');
});

it('made the published tables from the published results', async () => {
  const published = (name) => readFileSync(packagePath(`docs/results/${name}`), 'utf8');
  for (const name of ['first-paper.json', 'second-paper.json', 'news.json']) corpusFile(`out/${name}`, published(name));
  await reproduce('--tables-only');
  expect(output('tables.md')).toBe(published('tables.md'));
});
