/**
 * A long list as one SQL constant, for use in `arrayJoin`. It is written in base64, so no value can end the string.
 * Bound parameters will not do here: a server caps their size.
 */
export function listLiteral(values: readonly unknown[], itemType: string): string {
  return `JSONExtract(base64Decode('${Buffer.from(JSON.stringify(values)).toString('base64')}'), 'Array(${itemType})')`;
}
