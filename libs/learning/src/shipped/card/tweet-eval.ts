import { join } from 'node:path';
import { readModel } from '#affect/model/model-folder';
import { loadTweetEval } from '../../corpora/emotion-corpora.js';
import type { ClassificationReport } from '../../metrics/classification.js';
import { classesOf } from '../../supervised/dataset.js';
import { evaluateModel } from '../../supervised/evaluate-model.js';
import { TUNE_HEAD } from '../../supervised/recipe.js';
import { trainModel } from '../../supervised/train-model.js';
import type { Build } from '../build.js';

const SEEDS = [1, 2, 3];

/** For each seed, the test's macro-F1 after `train --from MODEL` on TweetEval's training and validation tweets. */
export async function tweetEvalScores({ backend, corpora, work }: Build, modelDir: string): Promise<number[]> {
  const tweets = loadTweetEval(corpora, 'emotion');
  const file = { ...classesOf(tweets.filter(({ split }) => split !== 'test')), name: 'TweetEval' };
  const test = classesOf(tweets.filter(({ split }) => split === 'test'));
  const [from, out, warn] = [await readModel(modelDir), join(work, 'tweeteval'), (): void => {}];
  const scores = [];
  for (const seed of SEEDS) {
    await trainModel(file, { backend, from, out, seed, warn, learns: 'new-head', recipe: TUNE_HEAD });
    const report = await evaluateModel(await readModel(out), test, { modelDir: out, warn });
    scores.push((report as ClassificationReport).macroF1);
  }
  return scores;
}
