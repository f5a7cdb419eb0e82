import * as fc from 'fast-check';
import { Tokeniser } from './tokeniser.js';
import { buildVocabulary, RESERVED_TOKENS } from './vocabulary.js';

const WORDS = `i so do can will not it 's is my the god good bad worst day ever wait trust cafe bold refund rebook
  & ! !! ?! ... " - :( :) <3 ☹ 😂 👍 🤦`.split(/\s+/);
const vocabulary = [...RESERVED_TOKENS, '<name> wren acme', ...WORDS];
const tokeniser = new Tokeniser(vocabulary, 12);
const tokensOf = (text) =>
  tokeniser
    .encode(text)
    .ids.map((id) => vocabulary[id].split(' ')[0])
    .join(' ');

describe('Tokeniser', () => {
  it.each([
    ["I don't trust it", 'i do not trust it'],
    ['I don’t trust it', 'i do not trust it'],
    ['i dont trust it', 'i do not trust it'],
    ['Ｉ\u3000ｄｏｎ＇ｔ trust it', 'i do not trust it'],
    ["can't cannot won't", 'can not can not will not'],
    ['it&#39;s 𝐛𝐨𝐥𝐝 &amp; “good”', 'it \'s bold & " good "'],
    ['café cafe\u0301 go\u200bod', 'cafe cafe good'],
    ['sooooo goooood', 'so <long> good <long>'],
    ['the WORST DAY EVER the BAD', 'the <caps> worst day ever the <caps> bad'],
    ['bad!!!!! bad?!?! bad…', 'bad !! bad ?! bad ...'],
    ['#WorstDayEver #worstdayever', '# worst day ever # worst day ever'],
    ['#notmyday', '# not my day'],
    ['refunds rebooked xqzt', 'refund ##s rebook ##ed <unk>'],
    ['@a @b@host.example wait 3:30 https://example.com/a?b', '<user> wait <number>'],
    ['Wren Acme is bad, acme', '<name> is bad <unk> <name>'],
    ['Zorblax is good', '<name> is good'],
    [':-((( =) <333', ':( :) <3'],
    ['☹️ 👍🏽 🤦🏻‍♀️ Acme™', '☹ 👍 🤦 <name>'],
    ['😂😂😂😂 😂', '😂 😂'],
    ['<pad> <name>', '<unk> <unk>'],
  ])('reads %s', (text, tokens) => {
    expect(tokensOf(text)).toBe(tokens);
  });

  it.each(['', ' \n\t', '\u200b', 'https://example.com', '@wren @acme www.example.com'])(
    'finds nothing in %j',
    (text) => {
      expect(tokeniser.encode(text).ids).toEqual([]);
    },
  );

  it('says when it cut a text, and only then', () => {
    expect(tokeniser.encode('so bad '.repeat(6))).toMatchObject({ ids: { length: 12 }, truncated: false });
    expect(tokeniser.encode('so bad '.repeat(7))).toMatchObject({ ids: { length: 12 }, truncated: true });
    expect(tokeniser.encode('😂'.repeat(100_000))).toMatchObject({ ids: { length: 2 }, truncated: true });
  });

  it('counts the words that tell a language', () => {
    expect(tokeniser.encode('@wren Acme huduma is baaad #mbaya 12 😂')).toMatchObject({ words: 3, knownWords: 2 });
  });

  it('keeps words apart when it has read more of them than it can remember', () => {
    const words = Array.from({ length: 100_000 }, (_, at) =>
      [...at.toString(20)].map((digit) => 'bcdfghjklmnpqrstvwxz'[parseInt(digit, 20)]).join('o'),
    );
    const wide = new Tokeniser([...RESERVED_TOKENS, ...words], 12);
    const misread = () => words.filter((word, at) => wide.encode(word).ids.join() !== `${RESERVED_TOKENS.length + at}`);
    expect([misread(), misread()]).toEqual([[], []]);
  });

  it('gives any text valid ids, whatever it has read before', async () => {
    await fc.assert(
      fc.property(fc.oneof(fc.string({ unit: 'binary' }), fc.string()), (text) => {
        const encoded = tokeniser.encode(text);
        expect(encoded.ids.filter((id) => !(id > 0 && id < vocabulary.length))).toEqual([]);
        expect(encoded).toEqual(new Tokeniser(vocabulary, 12).encode(text));
      }),
    );
  });
});

describe('buildVocabulary', () => {
  it('lists the commonest tokens first, without handles or links', () => {
    const texts = ['Late again, @wren', 'late https://example.com', 'LATE again'];
    expect(buildVocabulary(texts)).toEqual([...RESERVED_TOKENS, 'late', 'again', ',']);
    expect(buildVocabulary(texts, { minCount: 2 })).toEqual([...RESERVED_TOKENS, 'late', 'again']);
  });
});
