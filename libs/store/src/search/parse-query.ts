import { readFileSync } from 'node:fs';
import peggy from 'peggy';
import { EMOTIONS } from '#contracts/emotions';
import { packagePath } from '#platform/package-path';
import { type Place, type Query, QueryError, type Words } from './query.js';
import { fold, tokensOf } from './terms.js';

const LONGEST_QUERY = 8000;
const DEEPEST_BRACKETS = 20;
const FARTHEST_NEAR = 100;

type Text = { type: 'text'; value: string; star: boolean; quoted?: boolean };
type Field = { type: 'field'; name: string; value: string; star?: boolean };
type Syntax = Place &
  (
    | Text
    | Field
    | { type: 'near'; left: Syntax; right: Syntax; distance: number }
    | { type: 'not'; part: Syntax }
    | { type: 'and' | 'or'; parts: Syntax[] }
  );

let parser: peggy.Parser | undefined;

function checkSize(text: string): void {
  if (text.length > LONGEST_QUERY) {
    throw new QueryError(`a query may be ${LONGEST_QUERY} characters long`, { position: LONGEST_QUERY, length: 1 });
  }
  let depth = 0;
  for (const { 0: bracket, index } of text.matchAll(/"[^"]*"|[()]/g)) {
    depth += Number(bracket === '(') - Number(bracket === ')');
    if (depth > DEEPEST_BRACKETS)
      throw new QueryError(`brackets may be ${DEEPEST_BRACKETS} deep`, { position: index, length: 1 });
  }
}

function faultOf({ expected, message, location }: peggy.parser.SyntaxError, text: string): string {
  if (!expected) return message;
  const rest = text.slice(location.start.offset);
  const wanted = expected.map((each) => ('description' in each ? each.description : 'text' in each ? each.text : ''));
  if (wanted.includes('a closing quote')) return 'a quote is never closed';
  if (rest.startsWith('NEAR') && wanted.includes('NEAR/n')) return 'NEAR needs a distance in words, as in NEAR/5';
  if (wanted.includes('AND')) return rest ? 'this bracket closes nothing' : 'a bracket is never closed';
  return `expected a word, a "phrase" or a bracket ${rest ? 'here' : 'at the end'}`;
}

function syntaxOf(text: string): Syntax {
  parser ??= peggy.generate(readFileSync(packagePath('libs/store/src/search/query.peggy'), 'utf8'));
  try {
    return parser.parse(text) as Syntax;
  } catch (error) {
    if (!(error instanceof parser.SyntaxError)) throw error;
    const { start, end } = error.location;
    throw new QueryError(faultOf(error, text), { position: start.offset, length: end.offset - start.offset });
  }
}

function wordsOf({ value, star, quoted, ...place }: Text & Place): Words {
  if (!quoted && /^(and|or|not|near\/\d+)$/i.test(value)) {
    throw new QueryError(`write ${value.toUpperCase()} in capitals, or "${value}" in quotes to find the word`, place);
  }
  if (!quoted && value.endsWith(':')) throw new QueryError('a value must follow the colon, with no space', place);
  const prefix = star || value.endsWith('*');
  if (/\*./.test(value)) throw new QueryError('* can only end a word or a phrase', place);
  const tokens = tokensOf(value).map(({ sigil, word }) => ({ sigil, word }));
  if (tokens.length === 0) throw new QueryError('there is no word here to look for', place);
  return { type: 'words', tokens, prefix };
}

function fieldOf({ name, value, star = false, ...place }: Field & Place): Query {
  if (fold(name) !== 'emotion') return { type: 'field', name, value, prefix: star };
  const emotion = EMOTIONS.find((known) => known === fold(value));
  if (!emotion) throw new QueryError(`an emotion is one of ${EMOTIONS.join(', ')}`, place);
  return { type: 'emotion', emotion };
}

function alternativesOf(syntax: Syntax): Words[] {
  if (syntax.type === 'or') return syntax.parts.flatMap(alternativesOf);
  if (syntax.type === 'text') return [wordsOf(syntax)];
  // A fault inside the brackets, such as a small `or`, is the likelier cause.
  meaningOf(syntax);
  throw new QueryError('NEAR joins words and phrases, or several of them with OR in brackets', syntax);
}

function meaningOf(syntax: Syntax): Query {
  switch (syntax.type) {
    case 'text':
      return wordsOf(syntax);
    case 'field':
      return fieldOf(syntax);
    case 'not':
      return { type: 'not', part: meaningOf(syntax.part) };
    case 'near': {
      const { left, right, distance } = syntax;
      if (distance > FARTHEST_NEAR) throw new QueryError(`NEAR reaches ${FARTHEST_NEAR} words at most`, syntax);
      return { type: 'near', left: alternativesOf(left), right: alternativesOf(right), distance };
    }
    default:
      return { type: syntax.type, parts: syntax.parts.map(meaningOf) };
  }
}

/** Throws a QueryError that points at the fault. */
export function parseQuery(text: string): Query {
  checkSize(text);
  return meaningOf(syntaxOf(text));
}
