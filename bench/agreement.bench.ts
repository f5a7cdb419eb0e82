import { openScorer } from '#affect/scorer';
import type { Score } from '#contracts/score';
import { readCsv } from '#learning/corpora/corpus-files';
import { loadTweetEval } from '#learning/corpora/emotion-corpora';
import { loadAirline } from '#learning/corpora/sentiment-corpora';
import type { BenchContext, Measurement } from './measurement.js';

async function scoreAll(engine: 'cpu' | 'tensorflow', rows: { text: string }[]): Promise<Score[]> {
  const scorer = await openScorer({ engine });
  return scorer.score(rows).finally(() => scorer.close());
}

const valuesOf = ({ emotions, intensity, vad }: Score): number[] =>
  [emotions, intensity, vad].flatMap((values) => Object.values(values ?? {}));

function refused(name: string, scores: Score[]): Measurement {
  const count = scores.filter(({ status }) => status === 'unsupported-language').length;
  return { name: `refused, of ${scores.length} ${name}`, value: (100 * count) / scores.length, unit: '%' };
}

/** No timing: how far the CPU engine is from the reference, and what the language gate refuses. */
export async function run({ corpora }: BenchContext): Promise<Measurement[]> {
  const airline = loadAirline(corpora);
  const [tuned, reference] = [await scoreAll('cpu', airline), await scoreAll('tensorflow', airline)];
  const gaps = tuned.flatMap((score, post) => {
    const expected = valuesOf(reference[post]!);
    return valuesOf(score).map((value, at) => Math.abs(value - expected[at]!));
  });
  const sentiment = loadTweetEval(corpora, 'sentiment').filter(({ split }) => split === 'test');
  // The gate's weights were chosen on the other half.
  const mostlyForeign = readCsv<'Sentiment' | 'TweetText'>(corpora, 'sanders/full-corpus.csv')
    .filter((row) => row.Sentiment === 'irrelevant')
    .flatMap((row, index) => (index % 2 === 1 ? [{ text: row.TweetText }] : []));
  return [
    { name: 'largest gap to the reference', value: gaps.reduce((most, gap) => Math.max(most, gap)), unit: '' },
    refused('airline tweets', tuned),
    refused('TweetEval sentiment test tweets', await scoreAll('cpu', sentiment)),
    refused('Sanders tweets marked irrelevant', await scoreAll('cpu', mostlyForeign)),
  ];
}
