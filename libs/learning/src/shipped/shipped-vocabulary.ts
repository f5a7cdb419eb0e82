import { lex, MARKERS } from '#affect/text/lexer';
import { countTokens, RESERVED_TOKENS } from '#affect/text/vocabulary';
import type { WordVectors } from '../training/create-model.js';
import { loadGlove } from '../training/glove.js';
import type { RECIPE } from './recipe.js';

/** Capitalised, yet said with feeling or about time: they keep rows of their own. */
const NOT_NAMES = new Set(
  `god gods lord jesus christ allah amen almighty satan devil heaven hell christmas xmas easter halloween thanksgiving valentine
  valentines birthday anniversary merry happy congratulations congrats nazi nazis hitler holocaust covid ebola
  monday tuesday wednesday thursday friday saturday sunday mondays tuesdays wednesdays thursdays fridays saturdays sundays
  january february march april may june july august september october november december`.split(/\s+/),
);
/** Enough to judge all but the rarest names. */
const TEXTS_JUDGED = 450_000;
const WORD = /^[a-z][a-z'*]*$/;

/** The words that are mostly capitalised where neither a sentence's start nor a headline's style asks for it. */
export function findNames(texts: readonly string[], share: number): Set<string> {
  const tallies = new Map<string, { capitalised: number; all: number }>();
  const stride = Math.ceil(texts.length / TEXTS_JUDGED);
  for (let at = 0; at < texts.length; at += stride) {
    const lexemes = lex(texts[at]!);
    const words = lexemes.filter(({ kind }) => kind === 'word');
    if (words.filter(({ casing }) => casing !== 'lower').length > words.length / 2) continue;
    lexemes.forEach(({ kind, text, casing }, index) => {
      if (kind !== 'word' || casing === 'upper' || lexemes[index - 1]?.kind !== 'word') return;
      let tally = tallies.get(text);
      if (!tally) tallies.set(text, (tally = { capitalised: 0, all: 0 }));
      tally.all++;
      if (casing === 'title') tally.capitalised++;
    });
  }
  const names = [...tallies].filter(([, { capitalised, all }]) => capitalised > 1 && capitalised >= share * all);
  return new Set(names.map(([word]) => word).filter((word) => word.length > 2 && !NOT_NAMES.has(word)));
}

/** All names of people, places and brands share one row, so that swapping one for another cannot move a score. */
export async function shippedVocabulary(
  texts: readonly string[],
  { size, minCount, commonWords, nameShare }: typeof RECIPE.vocabulary,
): Promise<{ vocabulary: string[]; vectors: WordVectors }> {
  const counts = countTokens(texts);
  const vectors = await loadGlove(
    counts.map(([token]) => token),
    commonWords,
  );
  const seen = counts
    .filter(([token, count]) => count >= (vectors.has(token) ? minCount.withVector : minCount.withoutVector))
    .map(([token]) => token)
    .filter((token) => WORD.test(token) || !/^\p{L}/u.test(token));
  const common = [...vectors.keys()].slice(0, commonWords).filter((word) => WORD.test(word));
  const tokens = [...new Set([...seen, ...common])];

  const names = findNames(texts, nameShare);
  const nameRow = [MARKERS.name, ...tokens.filter((token) => names.has(token)).sort()].join(' ');
  const vocabulary = [...RESERVED_TOKENS, nameRow, ...tokens.filter((token) => !names.has(token))];
  return { vocabulary: vocabulary.slice(0, size), vectors };
}
