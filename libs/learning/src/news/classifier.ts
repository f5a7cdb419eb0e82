import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { replaceFile } from '#affect/model/model-folder';
import {
  type ArticleAffect,
  type Basis,
  basisOf,
  featureNames,
  featuresOf,
  readAffect,
  SHAPES,
} from '#affect/news/features';
import { NEWS_FORMAT_VERSION, type NewsModel } from '#affect/news/news-model';
import type { Scorer } from '#affect/scorer';
import { messageOf, UserError } from '#platform/user-error';
import { indexOfLargest, sum } from '../metrics/statistics.js';
import type { LabelledArticle } from './corpora.js';
import { outOfFold } from './folds.js';
import { fitCoefficients, fitRegressions, logOddsOf, type Regression, type Sample } from './logistic.js';

export interface ReadArticle extends LabelledArticle {
  corpus: string;
  affect: ArticleAffect;
  features: Record<Basis, number[]>;
}

const LEVEL_PENALTIES = [0.1, 0.01, 0.001];
/** Spreads, peaks and gaps are many and noisy. */
const SHAPE_PENALTY = 0.1;
const INNER_FOLDS = 4;
/** Keeps the calibrating slope finite where few rows are told apart perfectly. Divided by the number of rows. */
const SLOPE_PENALTY = 0.1;

/** Without the articles whose headline cannot be scored. */
export async function readArticles(
  reader: Scorer,
  corpus: string,
  articles: LabelledArticle[],
): Promise<ReadArticle[]> {
  const affects = await readAffect(reader, articles);
  return articles.flatMap((article, row) => {
    const affect = affects[row];
    if (!affect) return [];
    const features = { headline: featuresOf(affect, 'headline'), article: featuresOf(affect, 'article') };
    return { ...article, corpus, affect, features };
  });
}

export function usableFor(basis: Basis, articles: readonly ReadArticle[]): ReadArticle[] {
  return articles.filter(({ affect }) => basis === 'headline' || basisOf(affect) === basis);
}

/** Both labels of a corpus weigh the same, and each corpus as `shares` says, whatever its size. */
function samplesOf(articles: readonly ReadArticle[], basis: Basis, shares: Record<string, number>): Sample[] {
  const sizes: Record<string, [number, number]> = {};
  for (const { corpus, nonFactual } of articles) (sizes[corpus] ??= [0, 0])[Number(nonFactual)]!++;
  return articles.map(({ corpus, nonFactual, features }) => ({
    features: features[basis],
    nonFactual,
    weight: (shares[corpus] ?? 1) / sizes[corpus]![Number(nonFactual)]!,
  }));
}

/**
 * Chooses the penalty by a cross-validation of its own that keeps groups apart, and calibrates on the same held-out
 * scores, so that a model is only as sure as it proved to be on publishers that it had not seen.
 */
export function fitClassifier(
  articles: readonly ReadArticle[],
  basis: Basis,
  shares: Record<string, number> = {},
): Regression {
  const isShape = featureNames(basis).map((name) => SHAPES.some((shape) => name.startsWith(shape)));
  const penalties = LEVEL_PENALTIES.map((penalty) => isShape.map((shape) => (shape ? SHAPE_PENALTY : penalty)));
  const heldOut = outOfFold(articles, { folds: INNER_FOLDS, apart: true }, (training) => {
    const models = fitRegressions(samplesOf(training, basis, shares), penalties);
    return ({ features }) => models.map((model) => logOddsOf(model, features[basis]));
  });
  const samples = samplesOf(articles, basis, shares);
  const trials = penalties.map((_, trial) => {
    const logOdds = heldOut.map((results) => [results[trial]!]);
    const slope = Math.max(0, fitCoefficients(logOdds, samples, [SLOPE_PENALTY / samples.length])[0]!);
    const losses = samples.map(
      ({ nonFactual, weight }, row) => weight * Math.log1p(Math.exp((nonFactual ? -slope : slope) * logOdds[row]![0]!)),
    );
    return { slope, loss: sum(losses) };
  });
  const best = indexOfLargest(trials.map(({ loss }) => -loss));
  const { slope } = trials[best]!;
  const [{ bias, terms }] = fitRegressions(samples, [penalties[best]!]) as [Regression];
  return { bias: bias * slope, terms: terms.map((term) => ({ ...term, weight: term.weight * slope })) };
}

export function accuracyOf(articles: readonly LabelledArticle[], logOdds: readonly number[]): number {
  return articles.filter(({ nonFactual }, row) => nonFactual === logOdds[row]! > 0).length / articles.length;
}

export function classifierOf({ bias, terms }: Regression, basis: Basis, accuracy: number): NewsModel['headline'] {
  return { accuracy, bias, terms: Object.fromEntries(featureNames(basis).map((name, at) => [name, terms[at]!])) };
}

export async function writeNewsModel(path: string, model: NewsModel): Promise<void> {
  const rounded = (_: string, value: unknown): unknown =>
    typeof value === 'number' ? Number(value.toPrecision(5)) : value;
  try {
    await mkdir(dirname(path), { recursive: true });
    await replaceFile(path, `${JSON.stringify({ formatVersion: NEWS_FORMAT_VERSION, ...model }, rounded, 2)}\n`);
  } catch (error) {
    throw new UserError(`${path} cannot be written: ${messageOf(error)}.`, { cause: error });
  }
}
