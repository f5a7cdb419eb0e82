import type { Basis } from '#affect/news/features';
import type { Scorer } from '#affect/scorer';
import { Random } from '../training/random.js';
import { fitClassifier, type ReadArticle, readArticles } from './classifier.js';
import { loadFakeNewsNet, loadFakeNewsNetTitles, loadHorne, loadPerezRosas, withoutRepeats } from './corpora.js';
import type { Regression } from './logistic.js';

/** Fact-checkers' ratings of political news are nearest to triage work, so they weigh most. */
export const MAIN_CORPUS = 'fakenewsnet-2017';
const TIMES_ALL_OTHERS = 5;

const LOADERS = {
  [MAIN_CORPUS]: loadFakeNewsNet,
  horne2017: loadHorne,
  'perez-rosas2018': loadPerezRosas,
  'fakenewsnet-titles': loadFakeNewsNetTitles,
};
/** Ample for sixteen features, and it evens out the one corpus that has three factual headlines to each other. */
const MOST_OF_A_LABEL = 1000;

export const NEWS_CORPORA = Object.keys(LOADERS);

/** No headline or body comes twice, within a corpus or across them. */
export async function readNewsCorpora(reader: Scorer, corpora: string): Promise<ReadArticle[]> {
  const articles: ReadArticle[] = [];
  for (const [name, load] of Object.entries(LOADERS)) {
    const distinct = withoutRepeats(load(corpora), articles);
    const taken = [0, 0];
    const sample = new Set(
      new Random(1).shuffled(distinct).filter(({ nonFactual }) => taken[Number(nonFactual)]!++ < MOST_OF_A_LABEL),
    );
    articles.push(
      ...(await readArticles(
        reader,
        name,
        distinct.filter((article) => sample.has(article)),
      )),
    );
  }
  return articles;
}

export function fitRecipe(articles: readonly ReadArticle[], basis: Basis): Regression {
  const others = new Set(articles.map(({ corpus }) => corpus)).size - 1;
  return fitClassifier(articles, basis, { [MAIN_CORPUS]: TIMES_ALL_OTHERS * (others || 1) });
}
