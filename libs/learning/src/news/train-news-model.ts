import { basename } from 'node:path';
import type { Basis } from '#affect/news/features';
import type { NewsModel } from '#affect/news/news-model';
import { openAffectReader } from '#affect/news/news-scorer';
import { UserError } from '#platform/user-error';
import { areaUnderRoc, binaryFigures } from '../metrics/classification.js';
import type { Warn } from '../user-files/table.js';
import {
  classifierOf,
  fitClassifier,
  type ReadArticle,
  readArticles,
  usableFor,
  writeNewsModel,
} from './classifier.js';
import { outOfFold } from './folds.js';
import { type NewsColumns, readLabelledNews } from './labelled-news.js';
import { logOddsOf } from './logistic.js';

export interface NewsReport {
  basis: Basis;
  items: number;
  publishersApart: boolean;
  /** The mean of the two labels' accuracies, so that 0.5 is chance however uneven they are. */
  balancedAccuracy: number;
  areaUnderCurve: number;
}

const FOLDS = 5;
const FEWEST_OF_A_LABEL = 20;

const byLabel = (articles: ReadArticle[]): ReadArticle[][] =>
  [false, true].map((label) => articles.filter(({ nonFactual }) => nonFactual === label));

/** With a third of a label from one publisher, a fold inside a fold could be left without that label. */
function canKeepApart(articles: ReadArticle[]): boolean {
  return byLabel(articles).every((rows) => {
    const sizes = new Map<string, number>();
    for (const { group } of rows) if (group) sizes.set(group, (sizes.get(group) ?? 0) + 1);
    return sizes.size > 0 && [...sizes.values()].every((size) => size < rows.length / 3);
  });
}

function fitted(usable: ReadArticle[], basis: Basis): { classifier: NewsModel['headline']; report: NewsReport } {
  const apart = canKeepApart(usable);
  const articles = apart ? usable : usable.map((article) => ({ ...article, group: undefined }));
  const logOdds = outOfFold(articles, { folds: FOLDS, apart }, (training) => {
    const model = fitClassifier(training, basis);
    return ({ features }) => logOddsOf(model, features[basis]);
  });
  const gold = articles.map(({ nonFactual }) => nonFactual);
  const { sensitivity, specificity } = binaryFigures(
    gold,
    logOdds.map((value) => value > 0),
  );
  const balancedAccuracy = (sensitivity + specificity) / 2;
  return {
    classifier: classifierOf(fitClassifier(articles, basis), basis, balancedAccuracy),
    report: {
      basis,
      items: articles.length,
      publishersApart: apart,
      balancedAccuracy,
      areaUnderCurve: areaUnderRoc(gold, logOdds),
    },
  };
}

/** Writes a news model of the user's own labels, and returns its cross-validated figures. */
export async function trainNewsModel(
  input: string,
  options: NewsColumns & { out: string },
  warn: Warn,
): Promise<NewsReport[]> {
  const labelled = await readLabelledNews(input, options, warn);
  const reader = await openAffectReader({ warn });
  const articles = await readArticles(reader, input, labelled).finally(() => reader.close());
  const [factual, nonFactual] = byLabel(articles).map(({ length }) => length) as [number, number];
  if (Math.min(factual, nonFactual) < FEWEST_OF_A_LABEL) {
    throw new UserError(
      `${input} has ${factual} factual and ${nonFactual} non-factual English headlines, and a model needs ${FEWEST_OF_A_LABEL} of each.`,
    );
  }
  const headline = fitted(articles, 'headline');
  const withBodies = usableFor('article', articles);
  const article = byLabel(withBodies).every(({ length }) => length >= FEWEST_OF_A_LABEL)
    ? fitted(withBodies, 'article')
    : undefined;
  if (!article)
    warn(`Fewer than ${FEWEST_OF_A_LABEL} items of a label have a body, so this model reads headlines only.`);
  await writeNewsModel(options.out, {
    emotionModel: reader.info.model,
    fittedOn: basename(input),
    headline: headline.classifier,
    article: article?.classifier,
  });
  return article ? [headline.report, article.report] : [headline.report];
}
