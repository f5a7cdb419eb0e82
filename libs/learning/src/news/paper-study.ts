import { AFFECT_NAMES, type ArticleAffect } from '#affect/news/features';
import { openAffectReader } from '#affect/news/news-scorer';
import { BASIC_EMOTIONS } from '#contracts/emotions';
import { NOT_RUN, section } from '../experiments/markdown.js';
import { mean } from '../metrics/statistics.js';
import { accuracyOf, type ReadArticle, readArticles, usableFor } from './classifier.js';
import { loadFakeNewsNet, withoutRepeats } from './corpora.js';
import { outOfFold } from './folds.js';
import { fitRegressions, logOddsOf } from './logistic.js';

export interface NewsResult {
  name: keyof typeof PUBLISHED;
  model: string;
  articles: number;
  accuracy: number;
  publishersApart: number;
}

export const FOLDS = 10;
const PUBLISHED = { headline: 0.532, 'headline and body': 0.581 };
/** Only enough to keep the equations solvable. */
const NO_PENALTY = 1e-6;

export const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

function outputsOf({ headline, sentences }: ArticleAffect, withBody: boolean): number[] {
  const places = BASIC_EMOTIONS.map((emotion) => AFFECT_NAMES.indexOf(emotion));
  const body = withBody ? places.map((at) => mean(sentences.map((sentence) => sentence[at]!))) : [];
  return [...places.map((at) => headline[at]!), ...body];
}

/** The first paper's classifier: a plain logistic regression on the affect layer's outputs. */
export function paperAccuracy(articles: readonly ReadArticle[], withBody: boolean, apart: boolean): number {
  const samples = articles.map(({ affect, nonFactual, group }) => ({
    features: outputsOf(affect, withBody),
    nonFactual,
    group,
    weight: 1,
  }));
  const logOdds = outOfFold(samples, { folds: FOLDS, apart }, (training) => {
    const [model] = fitRegressions(training, [training[0]!.features.map(() => NO_PENALTY)]);
    return ({ features }) => logOddsOf(model!, features);
  });
  return accuracyOf(articles, logOdds);
}

export async function runNewsStudy(corpora: string): Promise<NewsResult[]> {
  const rated = withoutRepeats(loadFakeNewsNet(corpora));
  const reader = await openAffectReader();
  const articles = usableFor('article', await readArticles(reader, '', rated).finally(() => reader.close()));
  return (['headline', 'headline and body'] as const).map((name) => ({
    name,
    model: reader.info.model,
    articles: articles.length,
    accuracy: paperAccuracy(articles, name !== 'headline', false),
    publishersApart: paperAccuracy(articles, name !== 'headline', true),
  }));
}

export function newsStudyTables(results: readonly NewsResult[]): string[] {
  const rows = Object.entries(PUBLISHED).map(([name, published]) => {
    const ours = results.find((result) => result.name === name);
    const cells = ours ? [ours.accuracy, ours.publishersApart].map(percent) : [NOT_RUN, NOT_RUN];
    return [name, `*${percent(published)}*`, ...cells];
  });
  const note = `Accuracy of a logistic regression on the shipped model's six intensities, in ten-fold cross-validation on
fakenewsnet-2017 without its repeats. A body's intensities are the means over its sentences. The paper does not say how it
split the articles. [Triage](../triage.md) has the classifier that Moodwire ships.`;
  return [section('First paper, section 5.2: factual news', note, ['from', 'paper', 'ours', 'publishers apart'], rows)];
}
