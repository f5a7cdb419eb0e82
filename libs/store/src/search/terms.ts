export interface Token {
  /** '#', '@' or ''. */
  sigil: string;
  /** Folded: only letters, digits and underscores, or one emoji. */
  word: string;
  start: number;
  end: number;
}

/** Stands between a headline and its body, so that no phrase runs from one into the other. */
const BOUNDARY = '|';
const WORD = String.raw`[\p{L}\p{N}\p{M}_]`;
/** Links and HTML entities are matched only to be passed over. */
const TOKEN = new RegExp(
  String.raw`https?://\S+|&(?:amp|lt|gt|quot|apos|nbsp|#\d+|#x[\da-f]+);|((?<!${WORD})[#@＃＠])?([\p{L}\p{N}_]${WORD}*)|(\p{Extended_Pictographic})`,
  'gu',
);
const ASCII = /^[ -~]*$/;

/** Without case and accents. The detour through capitals joins ß with ss. */
export function fold(text: string): string {
  if (ASCII.test(text)) return text.toLowerCase();
  return text.normalize('NFKD').toUpperCase().toLowerCase().replace(/\p{M}/gu, '').replaceAll('ς', 'σ');
}

/** Posts and queries are cut into words by this one function. */
export function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  for (const { 0: whole, 1: sigil, 2: letters, 3: emoji, index } of text.matchAll(TOKEN)) {
    const word =
      letters && (ASCII.test(letters) ? letters.toLowerCase() : fold(letters).replace(/[^\p{L}\p{N}_]/gu, ''));
    if (word || emoji)
      tokens.push({ sigil: sigil ? fold(sigil) : '', word: word || emoji!, start: index, end: index + whole.length });
  }
  return tokens;
}

/** A sigil stands apart from its word, so that one plain search for " orbit " also finds #orbit and @orbit. */
export function spell({ sigil, word }: Pick<Token, 'sigil' | 'word'>): string {
  return sigil ? `${sigil} ${word}` : word;
}

/** What the `terms` column holds: every word, with a space on both sides. */
export function termsOf({ title, text }: { title?: string; text: string }): string {
  const body = tokensOf(text).map(spell);
  return ` ${(title ? [...tokensOf(title).map(spell), BOUNDARY, ...body] : body).join(' ')} `;
}
