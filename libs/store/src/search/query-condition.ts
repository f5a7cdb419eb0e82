import { allOf, anyOf, bound, type Sql, sql } from '../sql.js';
import { BETWEEN_FACETS, facet } from './facets.js';
import type { Query, Words } from './query.js';
import { spell } from './terms.js';

const ANY_SIGIL = '(?:[#@] )?';
const ANY_WORD = `${ANY_SIGIL}[^ #@|]+ `;
/** From here on one search for all of the words beats one for each. ClickHouse takes 255 at a time. */
const MANY_WORDS = { fewest: 6, most: 255 };

const contains = (column: string, needle: string): Sql => sql`position(${column}, ${bound(needle)}) > 0`;

function needlesOf({ tokens, prefix }: Words): string[] {
  return tokens.map((token, index) => ` ${spell(token)}${prefix && index === tokens.length - 1 ? '' : ' '}`);
}

/** Starts after a space and ends with one. Words hold nothing that a pattern would have to escape. */
function patternOf(alternatives: Words[]): string {
  const patterns = alternatives.map(({ tokens, prefix }) => {
    const words = tokens.map((token) => (token.sigil ? spell(token) : ANY_SIGIL + token.word));
    return `${words.join(' ')}${prefix ? '[^ ]*' : ''} `;
  });
  return `(?:${patterns.join('|')})`;
}

const holdsEachWord = (words: Words): Sql => allOf(needlesOf(words).map((needle) => contains('terms', needle)));

/** The pattern is only tried on the few posts that pass the quick test. */
const matches = (quickTest: Sql, pattern: string): Sql => sql`(${quickTest} AND match(terms, ${bound(` ${pattern}`)}))`;

function anyPart(parts: Query[]): Sql {
  const isOneWord = (part: Query): part is Words => part.type === 'words' && part.tokens.length === 1;
  const needles = parts.filter(isOneWord).flatMap(needlesOf);
  if (needles.length < MANY_WORDS.fewest) return anyOf(parts.map(conditionOf));
  const conditions = parts.filter((part) => !isOneWord(part)).map(conditionOf);
  while (needles.length > 0) conditions.push(sql`multiSearchAny(terms, ${bound(needles.splice(0, MANY_WORDS.most))})`);
  return anyOf(conditions);
}

/** The only evaluator of queries: a condition on `current_posts`, with every piece of the query bound. */
export function conditionOf(query: Query): Sql {
  switch (query.type) {
    case 'words':
      return query.tokens.length === 1 ? holdsEachWord(query) : matches(holdsEachWord(query), patternOf([query]));
    case 'field':
      return contains('facets', facet(query.name, query.value) + (query.prefix ? '' : BETWEEN_FACETS));
    case 'emotion':
      return sql`emotion = ${bound(query.emotion)}`;
    case 'near': {
      const sides = [query.left, query.right];
      const [left, right] = sides.map(patternOf);
      const gap = `(?:${ANY_WORD}){0,${query.distance}}`;
      const holdsBoth = allOf(sides.map((side) => anyOf(side.map(holdsEachWord))));
      return matches(holdsBoth, `(?:${left}${gap}${right}|${right}${gap}${left})`);
    }
    case 'not':
      return sql`NOT (${conditionOf(query.part)})`;
    case 'and':
      return allOf(query.parts.map(conditionOf));
    case 'or':
      return anyPart(query.parts);
  }
}
