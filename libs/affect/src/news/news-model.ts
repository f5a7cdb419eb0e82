import { z } from 'zod';
import type { NewsScore } from '#contracts/score';
import { packagePath } from '#platform/package-path';
import { readVersioned, unreadable } from '../model/versioned-file.js';
import { type ArticleAffect, type Basis, basisOf, featureNames, featuresOf } from './features.js';

export const SHIPPED_NEWS_MODEL = packagePath('models/news/model.json');
export const NEWS_FORMAT_VERSION = 1;

const REASONS_GIVEN = 3;
/** In standard deviations. A text unlike any that was seen must not get a sure score from one wild feature. */
const FURTHEST_FROM_MEAN = 3;

const termSchema = z.object({ mean: z.number(), deviation: z.number().positive(), weight: z.number() });

const classifierSchema = (basis: Basis): z.ZodType<{ accuracy: number; bias: number; terms: Record<string, Term> }> =>
  z.object({
    accuracy: z.number().min(0).max(1).describe('In cross-validation'),
    bias: z.number(),
    terms: z.record(z.enum(featureNames(basis)), termSchema),
  });

const newsModelSchema = z.object({
  formatVersion: z.literal(NEWS_FORMAT_VERSION),
  emotionModel: z.string().describe('The name and checksum of the model that gave the features'),
  fittedOn: z.string(),
  headline: classifierSchema('headline'),
  article: classifierSchema('article').optional(),
});

export type Term = z.infer<typeof termSchema>;
export type NewsModel = Omit<z.infer<typeof newsModelSchema>, 'formatVersion'>;

export async function readNewsModel(path = SHIPPED_NEWS_MODEL): Promise<NewsModel> {
  try {
    return await readVersioned(path, NEWS_FORMAT_VERSION, newsModelSchema);
  } catch (error) {
    throw unreadable(`The news model ${path}`, error);
  }
}

/** An unknown value counts as the usual one. */
export function standardised(value: number, { mean, deviation }: Omit<Term, 'weight'>): number {
  return Math.max(-FURTHEST_FROM_MEAN, Math.min(FURTHEST_FROM_MEAN, (value - mean) / deviation)) || 0;
}

export const logistic = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

const rounded = (value: number): number => Math.round(value * 1000) / 1000 || 0;

export function newsScoreOf(model: NewsModel, affect: ArticleAffect): NewsScore {
  const basis = model.article ? basisOf(affect) : 'headline';
  const { bias, terms } = model[basis]!;
  const values = featuresOf(affect, basis);
  const parts = new Map<string, NewsScore['reasons'][number]>();
  featureNames(basis).forEach((name, at) => {
    const distance = standardised(values[at]!, terms[name]!);
    // An emotion's intensity and its presence go together, so only their sum makes a reason.
    const feature = name.split('.', 2).join('.');
    if (!parts.has(feature)) parts.set(feature, { feature, level: distance > 0 ? 'high' : 'low', weight: 0 });
    parts.get(feature)!.weight += distance * terms[name]!.weight;
  });
  const reasons = [...parts.values()].sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight));
  return {
    nonFactual: rounded(logistic(reasons.reduce((sum, { weight }) => sum + weight, bias))),
    basis,
    reasons: reasons.slice(0, REASONS_GIVEN).map((reason) => ({ ...reason, weight: rounded(reason.weight) })),
  };
}
