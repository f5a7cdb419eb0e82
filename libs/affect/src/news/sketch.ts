import stopword from 'stopword';
import { normalise } from '../text/normalise.js';

// A sketch holds the smallest hashes of a text's content words, in rising order: all of a short post, and a sample
// of a long one that its copies draw alike. The lowest bit of a hash tells that the word was negated.

const SKETCH_SIZE = 24;
/** Fewer different words than this say too little to tell a copy from a coincidence. */
export const FEWEST_WORDS = 4;
const LEAST_OVERLAP = 0.6;
/** With fewer words in common, one changed word makes another claim. */
const FEWEST_SHARED_WHEN_CHANGED = 5;
/** Stands for any word that calls something false. No hash is smaller, so no sketch drops it. */
const DENIAL = 0;

/** Every three of the first five places. Sketches that differ by up to two words each always agree on one of these. */
export const PROBE_PLACES = [0, 1, 2].flatMap((first) =>
  [1, 2, 3].flatMap((second) =>
    [2, 3, 4].filter((third) => first < second && second < third).map((third) => [first, second, third]),
  ),
);

const LINKS_AND_MENTIONS = /(?:https?:\/\/|www\.|pic\.twitter\.com\/)\S*|@[\w.-]*\w/g;
const FNV = { start: 0x811c9dc5 | 0, prime: 0x01000193 };

const mixedIn = (state: number, code: number): number => Math.imul(state ^ code, FNV.prime);
/** Even and above DENIAL. */
const finished = (state: number): number => ((Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) >>> 3) + 1) * 2;
const hashOf = (word: string): number =>
  finished([...word].reduce((state, letter) => mixedIn(state, letter.charCodeAt(0)), FNV.start));

const WORDS_BY_ROLE = {
  filler: `${stopword.eng.join(' ')} s m d ll re ve u ur im ive its so just she us when why will yet really again here
    don doesn didn isn aren wasn weren hasn haven won wouldn couldn shouldn rt mt via breaking omg wow lol lmao haha oh
    ok okay yes yeah hi hey hello thank thanks thx please sorry welcome appreciate good great nice happy love morning
    night day birthday everyone guys`,
  negation: 't not no never cannot dont doesnt didnt isnt arent wasnt werent hasnt havent wont cant',
  denial: 'false fake hoax untrue debunked debunks denies denied deny',
};
const ROLES = new Map(
  Object.entries(WORDS_BY_ROLE).flatMap(([role, words]) => words.split(/\s+/).map((word) => [hashOf(word), role])),
);

/** Letters and digits of lower-cased text, without the blocks of punctuation, symbols and emoji. */
const isInWord = (code: number): boolean =>
  code < 128
    ? (code >= 97 && code <= 122) || (code >= 48 && code <= 57)
    : (code >= 0xc0 && code < 0x2000) || (code >= 0x3040 && code < 0xd800);

/** The hashes of a text's different content words, smallest first. Every post passes here, so it makes no substrings. */
export function wordHashes(text: string): number[] {
  const plain = `${normalise(text).toLowerCase().replace(LINKS_AND_MENTIONS, ' ')} `;
  const hashes: number[] = [];
  let state = FNV.start;
  let negated = 0;
  for (let at = 0; at < plain.length; at++) {
    const code = plain.charCodeAt(at);
    if (isInWord(code)) {
      state = mixedIn(state, code);
      continue;
    }
    if (state !== FNV.start) {
      const hash = finished(state);
      const role = ROLES.get(hash);
      if (role === undefined) hashes.push(hash + negated);
      else if (role === 'denial' && !negated) hashes.push(DENIAL);
      if (role !== 'filler') negated = Number(role === 'negation');
      state = FNV.start;
    }
    // Punctuation ends a negation's reach.
    if (code !== 32 && code !== 39) negated = 0;
  }
  const distinct: number[] = [];
  for (const hash of new Int32Array(hashes).sort()) {
    if (distinct.length === 0 || hash >> 1 !== distinct[distinct.length - 1]! >> 1) distinct.push(hash);
  }
  return distinct;
}

export const sketchOf = (hashes: number[]): number[] =>
  hashes.length > SKETCH_SIZE ? hashes.slice(0, SKETCH_SIZE) : hashes;

/** Only sketches that share a probe need to be compared. */
export function probesOf(sketch: readonly number[]): number[] {
  if (sketch.length < FEWEST_WORDS) return [];
  return PROBE_PLACES.filter((places) => places[2]! < sketch.length).map((places) =>
    places.reduce((probe, place) => probe ^ sketch[place]!, 0),
  );
}

/** Nearly the same words, and neither text negates or denies what the other says. */
export function isNearCopy(one: readonly number[], other: readonly number[]): boolean {
  if ((one[0] === DENIAL) !== (other[0] === DENIAL)) return false;
  // Past the end of a full sketch, nothing is known of its text.
  const known = Math.min(one[SKETCH_SIZE - 1] ?? Infinity, other[SKETCH_SIZE - 1] ?? Infinity);
  const sizes = [one, other].map((sketch) => sketch.findLastIndex((hash) => hash <= known) + 1) as [number, number];
  let shared = 0;
  for (let at = 0, otherAt = 0; at < sizes[0] && otherAt < sizes[1];) {
    const difference = (one[at]! >> 1) - (other[otherAt]! >> 1);
    if (difference === 0 && one[at] !== other[otherAt]) return false;
    if (difference === 0) shared++;
    if (difference <= 0) at++;
    if (difference >= 0) otherAt++;
  }
  const enough = Math.min(FEWEST_SHARED_WHEN_CHANGED, ...sizes);
  return shared >= enough && shared / (sizes[0] + sizes[1] - shared) >= LEAST_OVERLAP;
}
