import type { Basis } from '#affect/news/features';
import { kernelSpace, solveSvm } from '../baselines/svm.js';
import { fitTfIdf } from '../baselines/tf-idf.js';
import type { LabelledArticle } from './corpora.js';

export type Learner<Row> = (training: Row[]) => (article: Row) => number;

const COST = 1;

/** A linear support vector machine. Word frequencies come from all of `articles`, and labels only from the training ones. */
export function tfIdfLearner<Row extends LabelledArticle>(articles: readonly Row[], basis: Basis): Learner<Row> {
  const texts = articles.map(({ title, text }) => (basis === 'article' ? `${title}\n${text}` : title));
  const vectorOf = fitTfIdf(texts);
  const vectors = new Map(articles.map((article, row) => [article, vectorOf(texts[row]!)]));
  return (training) => {
    const share = training.filter(({ nonFactual }) => nonFactual).length / training.length;
    const decide = solveSvm(
      kernelSpace(
        training.map((article) => vectors.get(article)!),
        { kernel: 'linear' },
      ),
      {
        targets: training.map(({ nonFactual }) => (nonFactual ? 1 : -1)),
        bounds: training.map(({ nonFactual }) => (nonFactual ? [0, COST / 2 / share] : [-COST / 2 / (1 - share), 0])),
        margin: 0,
      },
    );
    return (article) => decide(vectors.get(article)!);
  };
}
