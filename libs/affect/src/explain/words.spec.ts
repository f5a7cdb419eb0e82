import { lex } from '../text/lexer.js';
import { without, wordsIn } from './words.js';

const CASES = [
  ['plain words', 'Late, again... "great"?!', ['Late', 'again', '...', 'great', '?!']],
  ['emoji', 'so😡😡 👍🏽 🤦‍♀️ 👨‍👩‍👧 🇬🇧 ❤️', ['so', '😡', '😡', '👍🏽', '🤦‍♀️', '👨‍👩‍👧', '🇬🇧', '❤️']],
  ['hashtags and handles', '@wren #NeverAgain#fail https://t.co/x', ['@wren', '#NeverAgain', '#fail']],
  [
    'entities',
    'don&#39;t &amp; &lt;3 &#128545; caf&eacute; &nope;',
    ['don&#39;t', '&lt;3', '&#128545;', 'caf&eacute;', '&nope;'],
  ],
  ['full-width forms', 'ｓｏ　ａｎｇｒｙ！！ ＃ｆａｉｌ', ['ｓｏ', 'ａｎｇｒｙ', '！！', '＃ｆａｉｌ']],
  ['styled letters and accents', '𝐚𝐰𝐟𝐮𝐥 cafe\u0301\u00a0can’t…', ['𝐚𝐰𝐟𝐮𝐥', 'cafe\u0301', 'can’t', '…']],
  ['faces, numbers and lines', '\n 2:30\tlate :-(\r\nlate', ['2:30', 'late', ':-(', 'late']],
];

describe('the words of a text', () => {
  it.each(CASES)('finds %s where they were written', (_, text, written) => {
    expect(wordsIn(text).map(({ place }) => text.slice(...place))).toEqual(written);
  });

  it.each(CASES)('leaves out %s and nothing else', (_, text) => {
    const read = (some) => lex(some).map((lexeme) => lexeme.text);
    for (const { key, place } of wordsIn(text)) {
      expect([...read(without(text, [place])), ...key.split(' ')].sort()).toEqual(read(text).sort());
    }
  });

  it('gives one key to the spellings of a word', () => {
    expect(new Set(wordsIn("DON'T dont don’t ｄｏｎｔ").map(({ key }) => key)).size).toBe(1);
  });
});
