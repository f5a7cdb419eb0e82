import { forEachChunk, lex, LEXEME } from '../text/lexer.js';
import { normalise } from '../text/normalise.js';

/** Start and end, in UTF-16 units. */
export type Place = [start: number, end: number];

/** A word, hashtag, emoji, face, handle, number or run of marks. */
export interface Word {
  /** Equal for spellings that the lexer reads alike. */
  key: string;
  place: Place;
}

/**
 * The smallest piece that can be normalised apart: an entity, a flag, or a character with all that is joined to it.
 * Intl.Segmenter would take quadratic time on a flood of emoji.
 */
const ATOM = /&#?\w+;|\p{RI}{2}|.(?:\u200d\p{Extended_Pictographic}|[\p{M}\p{Cf}\p{Emoji_Modifier}])*/gsu;
/** Commas, quotes and the like: nobody would call them a reason. */
const PLAIN_PUNCTUATION = /^(?![!?])\p{P}$/u;

function placesIn(chunk: string): Place[] {
  // The chunk as the lexer sees it, and where each of its units was written.
  let plain = '';
  const origins: Place[] = [];
  for (const { 0: atom, index } of chunk.matchAll(ATOM)) {
    plain += normalise(atom);
    while (origins.length < plain.length) origins.push([index, index + atom.length]);
  }
  const places: Place[] = [];
  for (const { 0: lexeme, index } of plain.matchAll(LEXEME)) {
    const [start, end] = [origins[index]![0], origins[index + lexeme.length - 1]![1]];
    const last = places.at(-1);
    // One written character can be several lexemes, as a flag is.
    if (last && start < last[1]) last[1] = end;
    else places.push([start, end]);
  }
  return places;
}

/** The words that the model reads in a text, in order, each at its place in the text as it was written. */
export function wordsIn(text: string): Word[] {
  const words: Word[] = [];
  let offset = 0;
  forEachChunk(text, (chunk) => {
    offset = text.indexOf(chunk, offset);
    for (const [start, end] of placesIn(chunk)) {
      const key = lex(chunk.slice(start, end))
        .map((lexeme) => lexeme.text)
        .join(' ');
      if (key && !PLAIN_PUNCTUATION.test(key)) words.push({ key, place: [offset + start, offset + end] });
    }
    offset += chunk.length;
  });
  return words;
}

/** Each place becomes a space, so that its neighbours do not join. */
export function without(text: string, places: readonly Place[]): string {
  return [...places, [text.length]].map(([start], at) => text.slice(places[at - 1]?.[1], start)).join(' ');
}
