import { hash } from 'node:crypto';
import type { Params } from './database.js';

/** A piece of SQL with its bound values. */
export interface Sql {
  text: string;
  params: Params;
}

/** Plain strings and numbers are taken as SQL, so anything of a user's must come through `bound`. */
export function sql(strings: TemplateStringsArray, ...pieces: (Sql | string | number)[]): Sql {
  const params: Params = {};
  const texts = pieces.map((piece) => {
    if (typeof piece !== 'object') return piece;
    Object.assign(params, piece.params);
    return piece.text;
  });
  return { text: String.raw({ raw: strings }, ...texts), params };
}

/** Named after its value, so that pieces can be joined without renaming. */
export function bound(value: string | string[]): Sql {
  const name = `p${hash('sha256', JSON.stringify(value)).slice(0, 20)}`;
  return { text: `{${name}:${Array.isArray(value) ? 'Array(String)' : 'String'}}`, params: { [name]: value } };
}

export function joined(pieces: readonly Sql[], separator: string): Sql {
  return {
    text: pieces.map(({ text }) => text).join(separator),
    params: Object.assign({}, ...pieces.map(({ params }) => params)) as Params,
  };
}

export const TRUE = sql`true`;

export function allOf(conditions: readonly Sql[]): Sql {
  const needed = conditions.filter((condition) => condition !== TRUE);
  return needed.length > 1 ? sql`(${joined(needed, ' AND ')})` : (needed[0] ?? TRUE);
}

export function anyOf(conditions: readonly Sql[]): Sql {
  return conditions.length === 1 ? conditions[0]! : sql`(${joined(conditions, ' OR ')})`;
}
