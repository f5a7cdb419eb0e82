import { type KnnModel, KnnRegressor } from '#affect/vad/knn';
import type { BasicEmotion } from '#contracts/emotions';
import { loadHeadlineRaters } from '../corpora/benchmark-corpora.js';
import { fitKnn } from '../mapping/choose-k.js';
import { condensedMapping, type Mapping } from '../mapping/default-mapping.js';
import { type Format, FORMATS, pairsTo, randomFolds, RATINGS } from '../mapping/formats.js';
import { pearson } from '../metrics/regression.js';
import { mean } from '../metrics/statistics.js';
import type { Warn } from '../user-files/table.js';
import { loadEnglishSet, loadHeadlineSet, loadSpanishSet, type RatedSet } from './rated-sets.js';

export interface StudyResult {
  /** The set that it is fitted on, then the one that it is tested on; or `raters`. */
  name: string;
  /** The items that it is tested on. */
  n: number;
  /** By rating. */
  pearson: Record<string, number>;
  k?: Record<string, number>;
}

/** The paper's rows, then those that the Spanish norms can add. */
const TRANSFERS = [
  ['English', 'Spanish'],
  ['Spanish', 'English'],
  ['English', 'EmoBank'],
  ['Spanish', 'EmoBank'],
  ['EmoBank', 'Spanish'],
] as const;

function byRating(valuesOf: (to: Format) => readonly number[]): Record<string, number> {
  return Object.fromEntries(FORMATS.flatMap((to) => valuesOf(to).map((value, output) => [RATINGS[to][output], value])));
}

function transfer(name: string, mapping: Mapping, set: RatedSet): StudyResult {
  const correlations = (model: KnnModel, to: Format): number[] => {
    const { inputs, outputs } = pairsTo(to, set);
    const regressor = new KnnRegressor(model);
    const predicted = inputs.map((input) => regressor.predict(input));
    return model.k.map((_, output) =>
      pearson(
        outputs.map((row) => row[output]!),
        predicted.map((row) => row[output]!),
      ),
    );
  };
  return {
    name,
    n: set.keys.length,
    pearson: byRating((to) => correlations(mapping[to], to)),
    k: byRating((to) => mapping[to].k),
  };
}

/** Each annotator against the mean of the other five, averaged over the annotators. */
function raterAgreement(corpora: string): StudyResult {
  const raters = loadHeadlineRaters(corpora);
  const agreement = (emotion: BasicEmotion): number =>
    mean(
      raters.map((own) => {
        const others = own.map((_, item) =>
          mean(raters.filter((rater) => rater !== own).map((rater) => rater[item]![emotion])),
        );
        return pearson(
          own.map((ratings) => ratings[emotion]),
          others,
        );
      }),
    );
  return {
    name: 'raters',
    n: raters[0]!.length,
    pearson: Object.fromEntries(RATINGS.emotions.map((emotion) => [emotion, agreement(emotion as BasicEmotion)])),
  };
}

/** Studies A to C of Buechel & Hahn (2017), without the English rows unless Stevenson's ratings are given. */
export async function runStudies(
  corpora: string,
  stevenson: string | undefined,
  warn: Warn,
): Promise<{ results: StudyResult[]; defaultMapping: Mapping }> {
  const [spanish, headlines] = [loadSpanishSet(corpora), loadHeadlineSet(corpora)];
  const sets = new Map([
    ['Spanish', spanish],
    ['EmoBank', headlines],
  ]);
  if (stevenson) sets.set('English', await loadEnglishSet(corpora, stevenson, warn));

  const results: StudyResult[] = [];
  for (const [name, set] of sets) {
    const folds = randomFolds(set.keys, 1);
    const fitted = { emotions: fitKnn(pairsTo('emotions', set), folds), vad: fitKnn(pairsTo('vad', set), folds) };
    results.push({
      name: `${name} → ${name}`,
      n: set.keys.length,
      pearson: byRating((to) => fitted[to].pearson),
      k: byRating((to) => fitted[to].k),
    });
    for (const [from, to] of TRANSFERS) {
      if (from === name && sets.has(to)) results.push(transfer(`${from} → ${to}`, fitted, sets.get(to)!));
    }
  }
  const defaultMapping = condensedMapping(headlines);
  return {
    results: [...results, transfer('default → Spanish', defaultMapping, spanish), raterAgreement(corpora)],
    defaultMapping,
  };
}
