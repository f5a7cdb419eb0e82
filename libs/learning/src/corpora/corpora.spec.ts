import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { loadIsear } from './benchmark-corpora.js';
import { loadIest } from './emotion-corpora.js';
import { loadSemeval2018Valence } from './semeval2018.js';
import { textKey, withoutOverlap } from './text-key.js';

const folder = mkdtempSync(join(tmpdir(), 'moodwire-'));
afterAll(() => rmSync(folder, { recursive: true }));

function write(path, content) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), path.endsWith('.gz') ? gzipSync(content) : content);
}

it('drops the unlabelled rows of SemEval-2018, from plain and compressed files', () => {
  const header = 'ID\tTweet\tAffect Dimension\tIntensity Score\r\n';
  write('semeval2018/V-reg/Valence-reg-En-train.txt', `${header}1\t"so glad\tvalence\t0.9\r\n`);
  write('semeval2018/V-reg/Valence-reg-En-dev.txt', header);
  write(
    'semeval2018/V-reg/Valence-reg-En-test-gold.txt.gz',
    `${header}2\toh\\nno\tvalence\t0.1\r\n2018-En-mystery-1\ta probe\tvalence\t0.000\r\n`,
  );
  expect(loadSemeval2018Valence(folder)).toEqual([
    { text: '"so glad', split: 'train', valence: 0.9 },
    { text: 'oh\nno', split: 'test', valence: 0.1 },
  ]);
});

it("takes IEST's trial labels from their own file", () => {
  write('iest2018/trial.csv', 'joy\tso [#TRIGGERWORD#] that it rained\n');
  write('iest2018/trial.labels', 'sad\n');
  write('iest2018/test-text-labels.csv', 'fear\t[#TRIGGERWORD#] that it will\n');
  expect(loadIest(folder).map(({ split, label }) => [split, label])).toEqual([
    ['dev', 'sadness'],
    ['test', 'fear'],
  ]);
});

it('keeps the whole of an ISEAR text that holds pipes', () => {
  write('isear/isear.csv', 'Field1|SIT|STATE|\njoy|When the á kite|flew.|1|\n');
  expect(loadIsear(folder)).toEqual([{ text: 'When the kite flew.', label: 'joy' }]);
});

it('finds copies of a text through case, links, mentions and punctuation', () => {
  const rows = [{ text: '@user Tea &amp; CAKE!' }, { text: 'tea or cake' }];
  expect(withoutOverlap(rows, [{ text: '@wren tea & cake https://example.org/a' }])).toEqual([rows[1]]);
  expect(textKey('😀')).not.toBe(textKey('😡'));
});
