import type { ShownPost } from '#contracts/queries';
import type { Query, Words } from './query.js';
import { type Token, tokensOf } from './terms.js';

type Span = [start: number, end: number];

/** The words whose presence a query asks for. */
function soughtBy(query: Query, wanted = true): Words[] {
  if (query.type === 'not') return soughtBy(query.part, !wanted);
  if ('parts' in query) return query.parts.flatMap((part) => soughtBy(part, wanted));
  if (query.type === 'near' && wanted) return [...query.left, ...query.right];
  return query.type === 'words' && wanted ? [query] : [];
}

function standsAt({ tokens: sought, prefix }: Words, tokens: Token[], start: number): boolean {
  return sought.every(({ sigil, word }, index) => {
    const token = tokens[start + index];
    if (!token || (sigil && sigil !== token.sigil)) return false;
    return prefix && index === sought.length - 1 ? token.word.startsWith(word) : token.word === word;
  });
}

function spansIn(text: string, sought: Words[]): Span[] {
  const tokens = tokensOf(text);
  const spans: Span[] = [];
  for (let index = 0; index < tokens.length; index++) {
    const lengths = sought.filter((words) => standsAt(words, tokens, index)).map((words) => words.tokens.length);
    if (lengths.length === 0) continue;
    const { start } = tokens[index]!;
    index += Math.max(...lengths) - 1;
    spans.push([start, tokens[index]!.end]);
  }
  return spans;
}

/** Marks where the queries' words stand in posts that the store has already found. */
export function highlighted(posts: ShownPost[], queries: Query[]): ShownPost[] {
  const sought = queries.flatMap((query) => soughtBy(query));
  if (sought.length === 0) return posts;
  return posts.map((post) => ({
    ...post,
    highlights: { title: spansIn(post.title ?? '', sought), text: spansIn(post.text, sought) },
  }));
}
