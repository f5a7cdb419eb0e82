import { normalise } from './normalise.js';

/** Tokens that stand for a kind of text. No text can spell them, because `<` is always lexed apart from letters. */
export const MARKERS = {
  padding: '<pad>',
  unknown: '<unk>',
  user: '<user>',
  name: '<name>',
  number: '<number>',
  capitals: '<caps>',
  elongated: '<long>',
  hashtag: '#',
} as const;

export interface Lexeme {
  /** A `tag` is a word of a hashtag, which may be several words run together. */
  kind: 'word' | 'tag' | 'symbol';
  /** In lower case. */
  text: string;
  casing: 'lower' | 'title' | 'upper';
}

/** Matches in normalised text. */
export const LEXEME = new RegExp(
  [
    /(?<link>(?:https?:\/\/|www\.|pic\.twitter\.com\/)\S*)/,
    /(?<user>@[\p{L}\d_]+(?:[.@-][\p{L}\d_]+)*)/u,
    /#(?<hashtag>\d*\p{L}[\p{L}\d_]*)/u,
    /(?<face>(?:[:;=]'?-?(?:\)+|\(+|[DPp/|]+(?![\p{L}\d]))|<\/?3+(?!\d)|-_+-|\^_*\^))/u,
    /(?<number>\d+(?:[.,:/]\d+)*(?:st|nd|rd|th)?)/,
    /(?<word>\p{L}+(?:(?:'|\*+)\p{L}+)*)/u,
    /(?<marks>[!?]+|\.{2,})/,
    /[^\s\p{C}]/u,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gu',
);
const TAG_WORD = /\p{Lu}+(?!\p{Ll})|\p{Lu}?[^\p{Lu}\d_]+/gu;
const NEGATED = /^(do|does|did|is|are|was|were|has|have|had|would|could|should|must|need|ca|wo|ai)n'?t$|^(can)not$/;
const NEGATED_STEMS: Record<string, string> = { ca: 'can', wo: 'will', ai: 'is' };
const CLITIC = /^(.+)('(?:s|m|re|ve|ll|d))$/;

const symbol = (text: string): Lexeme => ({ kind: 'symbol', text, casing: 'lower' });

function casingOf(written: string, lower: string): Lexeme['casing'] {
  if (written === lower) return 'lower';
  return written.length > 2 && written === written.toUpperCase() ? 'upper' : 'title';
}

/** Every spelling of a negation ends in the one word "not", so what is learnt of one holds for all. */
function lexWord(written: string, kind: 'word' | 'tag'): Lexeme[] {
  const text = written.toLowerCase();
  const casing = casingOf(written, text);
  const negated = NEGATED.exec(text);
  if (negated) {
    const stem = negated[1] ?? negated[2]!;
    return [NEGATED_STEMS[stem] ?? stem, 'not'].map((part) => ({ kind, text: part, casing }));
  }
  const clitic = CLITIC.exec(text);
  return clitic ? [{ kind, text: clitic[1]!, casing }, symbol(clitic[2]!)] : [{ kind, text, casing }];
}

function plainMarks(marks: string): string {
  if (marks.length === 1) return marks;
  if (marks[0] === '.') return '...';
  return marks.includes('!') && marks.includes('?') ? '?!' : marks.slice(0, 2);
}

function plainFace(face: string): string {
  return face
    .toLowerCase()
    .replace(/^=/, ':')
    .replace(/(?<=^[:;]'?)-/, '')
    .replace(/(.)\1+$/, '$1')
    .replace(/_+/, '_');
}

/** Splits text into words and symbols, without regard to any vocabulary. Links are dropped. */
export function lex(text: string): Lexeme[] {
  const lexemes: Lexeme[] = [];
  const plain = normalise(text);
  // Not `matchAll`, which copies the pattern for each text.
  for (let match = LEXEME.exec(plain); match; match = LEXEME.exec(plain)) {
    const { link, user, hashtag, face, number, word, marks } = match.groups!;
    if (word) lexemes.push(...lexWord(word, 'word'));
    else if (hashtag) {
      lexemes.push(symbol(MARKERS.hashtag));
      for (const [part] of hashtag.matchAll(TAG_WORD)) lexemes.push(...lexWord(part, 'tag'));
    } else if (user) lexemes.push(symbol(MARKERS.user));
    else if (number) lexemes.push(symbol(MARKERS.number));
    else if (face) lexemes.push(symbol(plainFace(face)));
    else if (marks) lexemes.push(symbol(plainMarks(marks)));
    else if (!link) lexemes.push(symbol(match[0]));
  }
  return lexemes;
}

/** Calls `visit` with each run between ASCII spaces and controls, until it returns false. No lexeme spans two runs. */
export function forEachChunk(text: string, visit: (chunk: string) => boolean | void): void {
  for (let start = 0, end = 0; end <= text.length; end++) {
    if (end < text.length && text.charCodeAt(end) > 32) continue;
    if (end > start && visit(text.slice(start, end)) === false) return;
    start = end + 1;
  }
}
