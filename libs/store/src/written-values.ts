const PLACEHOLDER = /\{(\w+):([\w()]+)\}/g;

/** In hexadecimal, so no value can end its string. */
function literalOf(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literalOf).join(', ')}]`;
  if (typeof value !== 'string' && typeof value !== 'number') throw new Error(`a query cannot take ${typeof value}`);
  return `x'${Buffer.from(String(value)).toString('hex')}'`;
}

/** The query with a constant in the place of each `{name:Type}`. */
export function withValuesWritten(query: string, values: Record<string, unknown>): string {
  return query.replace(PLACEHOLDER, (placeholder, name: string, type: string) => {
    if (!Object.hasOwn(values, name)) return placeholder;
    return type === 'String' ? literalOf(values[name]) : `CAST(${literalOf(values[name])}, '${type}')`;
  });
}
