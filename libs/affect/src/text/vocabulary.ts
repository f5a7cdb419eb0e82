import { forEachChunk, lex, MARKERS } from './lexer.js';

/** Endings that let an unknown word be read as a known stem. In a vocabulary they follow `SUFFIX_MARK`. */
const SUFFIXES = 's es d ed ing in ly y er ers est ness ful less ish able ment ity ism ist ic al n z'.split(' ');
export const SUFFIX_MARK = '##';
export const ELONGATION = /(.)\1{2,}/gu;

/** The first rows of every vocabulary; padding is row 0. */
export const RESERVED_TOKENS: readonly string[] = [
  ...Object.values(MARKERS).filter((marker) => marker !== MARKERS.name),
  ...SUFFIXES.map((suffix) => SUFFIX_MARK + suffix),
];

/** The tokens of the texts with their counts, commonest first. Elongated words are left to their plain spellings. */
export function countTokens(texts: Iterable<string>): [token: string, count: number][] {
  const chunks = new Map<string, number>();
  for (const text of texts) forEachChunk(text, (chunk) => void chunks.set(chunk, (chunks.get(chunk) ?? 0) + 1));
  const counts = new Map<string, number>();
  for (const [chunk, count] of chunks) {
    for (const { kind, text } of lex(chunk)) {
      if (kind === 'tag' || (kind === 'word' && text.search(ELONGATION) >= 0)) continue;
      counts.set(text, (counts.get(text) ?? 0) + count);
    }
  }
  for (const token of RESERVED_TOKENS) counts.delete(token);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

/** Commonest first, which the tokeniser relies on to choose between ways of splitting a word. */
export function buildVocabulary(
  texts: Iterable<string>,
  { size = 50_000, minCount = 1 }: { size?: number; minCount?: number } = {},
): string[] {
  const common = countTokens(texts).filter(([, count]) => count >= minCount);
  return [...RESERVED_TOKENS, ...common.map(([token]) => token)].slice(0, Math.max(size, RESERVED_TOKENS.length));
}
