import type { Emotion } from '#contracts/emotions';
import { UserError } from '#platform/user-error';
import type { Token } from './terms.js';

/** One word, or several in a row. With `prefix`, the last may go on. */
export interface Words {
  type: 'words';
  tokens: Pick<Token, 'sigil' | 'word'>[];
  prefix: boolean;
}

export type Query =
  | Words
  | { type: 'field'; name: string; value: string; prefix: boolean }
  | { type: 'emotion'; emotion: Emotion }
  /** One of `left` and one of `right`, in either order, with at most `distance` words between them. */
  | { type: 'near'; left: Words[]; right: Words[]; distance: number }
  | { type: 'not'; part: Query }
  | { type: 'and' | 'or'; parts: Query[] };

export interface Place {
  /** From the query's start, in UTF-16 units. */
  position: number;
  length: number;
}

export class QueryError extends UserError {
  readonly place: Place;

  constructor(fault: string, { position, length }: Place) {
    super(`at character ${position + 1} of the query: ${fault}`);
    this.place = { position, length };
  }
}

/** Text that a query takes literally, whatever it holds. */
export function quoted(text: string): string {
  return `"${text.replace(/["“”„\\]/g, '\\$&')}"`;
}
