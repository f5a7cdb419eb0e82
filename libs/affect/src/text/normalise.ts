import { decodeHTMLStrict } from 'entities';

const BEYOND_ASCII = /[^ -~]/;
const APOSTROPHES = /[‘’‛ʼ′´`]/g;
const QUOTES = /[“”„«»]/g;
const DASHES = /\p{Pd}/gu;
/** Accents, joiners, variation selectors, skin tones, and the gender that follows a joiner. */
const DECORATION = /\u200d[♀♂]|[\p{M}\p{Cf}\p{Emoji_Modifier}™®©]/gu;

/** Gives typographic variants of a text one plain form, and keeps its case. */
export function normalise(text: string): string {
  const decoded = text.includes('&') ? decodeHTMLStrict(text) : text;
  const plain = decoded.replace(APOSTROPHES, "'");
  if (!BEYOND_ASCII.test(plain)) return plain;
  // Twice: before, as ™ would decompose into letters, and after, for the accents that decomposing sets free.
  return plain
    .replace(DECORATION, '')
    .normalize('NFKD')
    .replace(DECORATION, '')
    .replace(QUOTES, '"')
    .replace(DASHES, '-');
}
