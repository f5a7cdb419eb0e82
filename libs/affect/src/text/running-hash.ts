/** FNV-1a, which can be carried on one character at a time. */
export const EMPTY_HASH = 0x811c9dc5 | 0;

export const hashOn = (hash: number, text: string, at: number): number =>
  Math.imul(hash ^ text.charCodeAt(at), 0x01000193);

export function hashOf(text: string): number {
  let hash = EMPTY_HASH;
  for (let at = 0; at < text.length; at++) hash = hashOn(hash, text, at);
  return hash;
}

/** A place in a table of 2 ** bits. The high bits are the best mixed. */
export const placeOf = (hash: number, bits: number): number => Math.imul(hash, 0x9e3779b1) >>> (32 - bits);
