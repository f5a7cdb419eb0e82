const LINKS_AND_MENTIONS = /https?:\/\/\S+|www\.\S+|@\w+/g;
const ESCAPES = /&(?:amp|lt|gt|quot);|\\n/g;

/**
 * Equal for copies of one text that differ in case, links, mentions, spacing or punctuation.
 * A text without letters or digits, such as a row of emoji, is its own key.
 */
export function textKey(text: string): string {
  const bare = text.normalize('NFKC').toLowerCase().replace(LINKS_AND_MENTIONS, '').replace(ESCAPES, '');
  return bare.replace(/[^\p{L}\p{N}]+/gu, '') || bare.replace(/\s+/g, '');
}

/** The rows that repeat none of the held-out texts. */
export function withoutOverlap<Row extends { text: string }>(
  rows: readonly Row[],
  heldOut: readonly { text: string }[],
): Row[] {
  const taken = new Set(heldOut.map(({ text }) => textKey(text)));
  return rows.filter(({ text }) => !taken.has(textKey(text)));
}
