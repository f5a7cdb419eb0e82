import type { Basis } from '#affect/news/features';
import { logistic } from '#affect/news/news-model';
import { areaUnderRoc } from '../metrics/classification.js';
import { mean } from '../metrics/statistics.js';
import { accuracyOf, type ReadArticle, usableFor } from './classifier.js';
import { outOfFold } from './folds.js';
import { logOddsOf } from './logistic.js';
import { FOLDS, paperAccuracy } from './paper-study.js';
import { fitRecipe, MAIN_CORPUS, NEWS_CORPORA } from './recipe.js';
import { type Learner, tfIdfLearner } from './tf-idf-baseline.js';

export interface Accuracies {
  mixed: number;
  apart: number;
}

export interface Evaluation {
  articles: number;
  nonFactualShare: number;
  /** Cross-validated on the main corpus. */
  methods: Record<'shipped' | 'alone' | 'paper' | 'tfIdf' | 'publisher', Accuracies>;
  /** Of the shipped recipe, publishers apart. */
  areaUnderCurve: number;
  bands: { from: number; to: number; articles: number; meanScore: number; nonFactualShare: number }[];
  /** Each corpus, from a fit on all the others. */
  transfer: { corpus: string; articles: number; affect: number; tfIdf: number }[];
}

const BAND_EDGES = [0, 0.35, 0.5, 0.65, 1];

const nonFactualShareOf = (articles: readonly ReadArticle[]): number =>
  mean(articles.map(({ nonFactual }) => Number(nonFactual)));

/** A publisher that it has not seen counts as non-factual, as most of the small ones are. */
const publisherLearner: Learner<ReadArticle> = (training) => (article) => {
  const theirs = training.filter(({ group }) => group === article.group);
  return theirs.length > 0 ? nonFactualShareOf(theirs) - 0.5 : 1;
};

export function evaluate(all: readonly ReadArticle[], basis: Basis): Evaluation {
  const usable = usableFor(basis, all);
  // Both models are tested on the same articles.
  const main = usableFor('article', usable).filter(({ corpus }) => corpus === MAIN_CORPUS);
  const others = usable.filter(({ corpus }) => corpus !== MAIN_CORPUS);
  const affect: Learner<ReadArticle> = (training) => {
    const model = fitRecipe(training, basis);
    return ({ features }) => logOddsOf(model, features[basis]);
  };
  const tfIdf = tfIdfLearner(usable, basis);
  const validated = (learner: Learner<ReadArticle>): Accuracies => {
    const [mixed, apart] = [false, true].map((apart) =>
      accuracyOf(main, outOfFold(main, { folds: FOLDS, apart }, learner)),
    );
    return { mixed: mixed!, apart: apart! };
  };

  const mixed = outOfFold(main, { folds: FOLDS, apart: false }, (training) => affect([...training, ...others]));
  const apart = outOfFold(main, { folds: FOLDS, apart: true }, (training) => {
    // A publisher that is being tested leaves the other corpora too, where they name it.
    const seen = new Set(training.map(({ group }) => group));
    const tested = new Set(main.map(({ group }) => group).filter((group) => !seen.has(group)));
    return affect([...training, ...others.filter(({ group }) => !tested.has(group))]);
  });
  const scores = apart.map(logistic);

  return {
    articles: main.length,
    nonFactualShare: nonFactualShareOf(main),
    methods: {
      shipped: { mixed: accuracyOf(main, mixed), apart: accuracyOf(main, apart) },
      alone: validated(affect),
      paper: {
        mixed: paperAccuracy(main, basis === 'article', false),
        apart: paperAccuracy(main, basis === 'article', true),
      },
      tfIdf: validated(tfIdf),
      publisher: validated(publisherLearner),
    },
    areaUnderCurve: areaUnderRoc(
      main.map(({ nonFactual }) => nonFactual),
      apart,
    ),
    bands: BAND_EDGES.slice(1).map((to, band) => {
      const from = BAND_EDGES[band]!;
      const rows = [...main.keys()].filter((row) => scores[row]! > from && scores[row]! <= to);
      const nonFactualShare = nonFactualShareOf(rows.map((row) => main[row]!));
      return { from, to, articles: rows.length, meanScore: mean(rows.map((row) => scores[row]!)), nonFactualShare };
    }),
    transfer: NEWS_CORPORA.flatMap((name) => {
      const tested = usable.filter(({ corpus }) => corpus === name);
      if (tested.length === 0) return [];
      const accuracy = (learner: Learner<ReadArticle>): number =>
        accuracyOf(tested, tested.map(learner(usable.filter(({ corpus }) => corpus !== name))));
      return { corpus: name, articles: tested.length, affect: accuracy(affect), tfIdf: accuracy(tfIdf) };
    }),
  };
}
