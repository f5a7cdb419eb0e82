import { BASIC_EMOTIONS, EMOTIONS, VAD_DIMENSIONS } from '#contracts/emotions';
import type { NewsScore, Score } from '#contracts/score';
import type { Scorer } from '../scorer.js';

export interface Article {
  title: string;
  text: string;
}

/** Values are in the order of AFFECT_NAMES. */
export interface ArticleAffect {
  headline: number[];
  sentences: number[][];
}

export type Basis = NewsScore['basis'];

const STRENGTHS = [...BASIC_EMOTIONS, ...VAD_DIMENSIONS];
export const AFFECT_NAMES = [...STRENGTHS, ...EMOTIONS.map((emotion) => `${emotion}.presence`)];
/** How a strength moves within an article, as against its level in the headline and the body. */
export const SHAPES = ['spread', 'peak', 'gap'];

/** In characters. A shorter sentence goes with the next, and a longer one is split well within the network's limit. */
const PIECE = { shortest: 24, longest: 280 };
const PIECES = new RegExp(
  String.raw`\S.{${PIECE.shortest},${PIECE.longest}}?(?:[.!?]["'”’)]?(?=\s)|(?=\n)|$)|\S.{0,${PIECE.longest}}(?=\s|$)|\S{1,${PIECE.longest}}`,
  'gsu',
);
/** With fewer sentences, spread and peaks say nothing. */
const FEWEST_SENTENCES = 3;
/** The very highest sentence would measure the article's length. */
const PEAK_QUANTILE = 0.9;

export const piecesOf = (body: string): string[] => body.replace(/\s*\n\s*/g, '\n').match(PIECES) ?? [];

function valuesOf({ intensity, vad, emotions }: Score): number[] | undefined {
  if (!intensity || !vad || !emotions) return undefined;
  return [
    ...BASIC_EMOTIONS.map((name) => intensity[name]),
    ...VAD_DIMENSIONS.map((name) => vad[name]),
    ...EMOTIONS.map((name) => emotions[name]),
  ];
}

/** Scores each headline and every sentence of each body. Undefined where the headline cannot be scored. */
export async function readAffect(scorer: Scorer, articles: readonly Article[]): Promise<(ArticleAffect | undefined)[]> {
  const texts = articles.map(({ title, text }) => [title, ...piecesOf(text)]);
  // The article has passed the language gate whole; a sentence full of names might not.
  const values = (await scorer.score(texts.flat().map((text) => ({ text, lang: 'en' })))).map(valuesOf);
  let end = 0;
  return texts.map(({ length }) => {
    const [headline, ...sentences] = values.slice(end, (end += length));
    return headline && { headline, sentences: sentences.filter((sentence) => sentence !== undefined) };
  });
}

export const basisOf = ({ sentences }: ArticleAffect): Basis => (sentences.length > 0 ? 'article' : 'headline');

export function featureNames(basis: Basis): string[] {
  return AFFECT_NAMES.flatMap((name, at) => {
    const ofBody = basis === 'headline' ? [] : ['body', ...(at < STRENGTHS.length ? SHAPES : [])];
    return ['headline', ...ofBody].map((part) => `${part}.${name}`);
  });
}

/** In the order of `featureNames`; NaN where the body is too short to tell. */
export function featuresOf({ headline, sentences }: ArticleAffect, basis: Basis): number[] {
  return AFFECT_NAMES.flatMap((name, at) => {
    // An emotion is mostly near 0, with a long tail.
    const isDimension = VAD_DIMENSIONS.some((dimension) => dimension === name);
    const evened = (values: number[]): number => (isDimension ? values[at]! : Math.sqrt(values[at]!));
    const top = evened(headline);
    if (basis === 'headline') return [top];
    const values = sentences.map(evened).sort((a, b) => a - b);
    const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
    if (at >= STRENGTHS.length) return [top, mean];
    const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
    const shape = [Math.sqrt(squares / (values.length - 1)), values[Math.round(PEAK_QUANTILE * (values.length - 1))]!];
    return [top, mean, ...(values.length < FEWEST_SENTENCES ? [NaN, NaN] : shape), Math.abs(top - mean)];
  });
}
