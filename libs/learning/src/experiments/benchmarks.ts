import { BASIC_EMOTIONS, recordOf } from '#contracts/emotions';
import {
  loadElectoralTweets,
  loadFacebookPosts,
  loadHeadlines,
  loadIsear,
  loadTales,
} from '../corpora/benchmark-corpora.js';
import { type Split, SPLITS } from '../corpora/corpus-files.js';
import { INTENSITY_EMOTIONS, loadSemeval2018Grades, loadSemeval2018Intensity } from '../corpora/semeval2018.js';
import { withoutOverlap } from '../corpora/text-key.js';
import { classesOf, type Dataset, type Row, splitByText, type SplitDataset } from '../supervised/dataset.js';
import type { BenchmarkName } from './plan.js';

/** One split serves every method and seed, so no choice made on development rows can have seen a test row. */
const SPLIT_SEED = 2018;
/** The paper's 80/20, with development rows taken from the 80. */
const SHARES = { dev: 0.1, test: 0.2 };

/** `splits[i]` is row i's. Texts that recur in a later split leave the earlier one; a missing dev split is cut from train. */
function official({ rows, ...problem }: Dataset, splits: readonly { split: Split }[]): SplitDataset {
  const part = (name: Split): Row[] => rows.filter((_, row) => splits[row]!.split === name);
  const test = part('test');
  const dev = withoutOverlap(part('dev'), test);
  const train = withoutOverlap(part('train'), [...dev, ...test]);
  if (dev.length > 0) return { ...problem, train, dev, test };
  return { ...splitByText({ ...problem, rows: train }, { dev: 0.2, test: 0 }, SPLIT_SEED), test };
}

/** The emotions that lead most often in the trial headlines. */
const HEADLINE_CLASSES: string[] = ['fear', 'joy', 'sadness', 'surprise'];

function headlineClasses(folder: string): SplitDataset {
  const rows = loadHeadlines(folder).flatMap(({ text, split, emotions }) => {
    const [label, runnerUp] = BASIC_EMOTIONS.toSorted((a, b) => emotions[b] - emotions[a]);
    return emotions[label!] > emotions[runnerUp!] && HEADLINE_CLASSES.includes(label!)
      ? [{ text, split, label: label! }]
      : [];
  });
  return official(classesOf(rows), rows);
}

function tweetClasses(folder: string): SplitDataset {
  const rows = loadSemeval2018Grades(folder)
    .filter(({ intensity }) => intensity >= 2)
    .map((row) => ({ ...row, label: row.emotion }));
  return official(classesOf(rows), rows);
}

function headlineValence(folder: string): SplitDataset {
  const headlines = loadHeadlines(folder);
  const rows = headlines.map(({ text, valence }) => ({ text, targets: [valence] }));
  return official({ task: 'regress', labels: ['valence'], rows }, headlines);
}

function facebookScores(folder: string): SplitDataset {
  const rows = loadFacebookPosts(folder).map(({ text, valence, arousal }) => ({ text, targets: [valence, arousal] }));
  return splitByText({ task: 'regress', labels: ['valence', 'arousal'], rows }, SHARES, SPLIT_SEED);
}

function tweetIntensities(folder: string): SplitDataset {
  const ratings = loadSemeval2018Intensity(folder);
  const rows = ratings.map(({ text, emotion, intensity }) => ({
    text,
    targets: INTENSITY_EMOTIONS.map((name) => (name === emotion ? intensity : NaN)),
  }));
  return official({ task: 'regress', labels: [...INTENSITY_EMOTIONS], rows }, ratings);
}

/** A control that leaks on purpose: judgements are split as the paper seems to have split them, whatever their tweet. */
function electionByJudgement(folder: string): SplitDataset {
  const { rows, ...problem } = classesOf(loadElectoralTweets(folder));
  const numbered = splitByText(
    { ...problem, rows: rows.map((row, place) => ({ ...row, text: String(place) })) },
    SHARES,
    SPLIT_SEED,
  );
  return { ...problem, ...recordOf(SPLITS, (split) => numbered[split].map(({ text }) => rows[Number(text)]!)) };
}

const randomSplit = (load: typeof loadTales) => (folder: string) =>
  splitByText(classesOf(load(folder)), SHARES, SPLIT_SEED);

export const BENCHMARKS: Record<BenchmarkName, (folder: string) => SplitDataset> = {
  headlines: headlineClasses,
  'headline-valence': headlineValence,
  tales: randomSplit(loadTales),
  election: randomSplit(loadElectoralTweets),
  'election-leaky': electionByJudgement,
  facebook: facebookScores,
  tweets: tweetClasses,
  isear: randomSplit(loadIsear),
  'tweet-intensity': tweetIntensities,
};
