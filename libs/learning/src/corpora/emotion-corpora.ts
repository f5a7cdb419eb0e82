import { type BasicEmotion, type Emotion, recordOf, type VadDimension } from '#contracts/emotions';
import { readCsv, readLines, readText, readTsv, SPLITS, type Split, type SplitText } from './corpus-files.js';
import { withoutOverlap } from './text-key.js';

/** `labels` are the raters' 27 and neutral; `ekman` groups them as the corpus's authors do. */
export function loadGoEmotions(folder: string): (SplitText & { labels: string[]; ekman: Emotion[] })[] {
  const names = readLines(folder, 'goemotions/labels.txt');
  const groups = JSON.parse(readText(folder, 'goemotions/ekman_mapping.json')) as Record<Emotion, string[]>;
  const groupOf = new Map(
    Object.entries(groups).flatMap(([group, members]) => members.map((member) => [member, group as Emotion] as const)),
  );
  return SPLITS.flatMap((split) =>
    readTsv(folder, `goemotions/${split}.tsv`).map(([text = '', ids = '']) => {
      const labels = ids.split(',').map((id) => names[Number(id)]!);
      return { text, split, labels, ekman: [...new Set(labels.map((label) => groupOf.get(label) ?? 'neutral'))] };
    }),
  );
}

/** Ratings are 1..5. The id `SemEval_<n>` marks headline n of SemEval-2007. */
export function loadEmoBank(folder: string): (SplitText & { id: string } & Record<VadDimension, number>)[] {
  return readCsv<'id' | 'split' | 'V' | 'A' | 'D' | 'text'>(folder, 'emobank/emobank.csv').map((row) => ({
    id: row.id,
    text: row.text,
    split: row.split as Split,
    valence: Number(row.V),
    arousal: Number(row.A),
    dominance: Number(row.D),
  }));
}

/** Labels are the names in the task's mapping (for `emoji`, the emoji). `sentiment` has no train split of its own. */
export function loadTweetEval(
  folder: string,
  task: 'emotion' | 'emoji' | 'irony' | 'sentiment',
): (SplitText & { label: string })[] {
  const names = readTsv(folder, `tweeteval/${task}/mapping.txt`).map(([, name = '']) => name.trim());
  return SPLITS.filter((split) => task !== 'sentiment' || split !== 'train').flatMap((split) => {
    const stem = `tweeteval/${task}/${split === 'dev' ? 'val' : split}`;
    const texts = readLines(folder, `${stem}_text.txt`);
    return readLines(folder, `${stem}_labels.txt`).map((id, line) => ({
      text: texts[line]!.trim(),
      split,
      label: names[Number(id)]!,
    }));
  });
}

const XED_LABELS = ['anger', 'anticipation', 'disgust', 'fear', 'joy', 'sadness', 'surprise', 'trust'];

/** Plutchik's eight, or `neutral` alone. A line that is listed as both emotional and neutral counts as emotional. */
export function loadXed(folder: string): { text: string; labels: string[] }[] {
  const emotional = readTsv(folder, 'xed/en-annotated.tsv').map(([text = '', ids = '']) => ({
    text: text.trim(),
    labels: ids.split(',').map((id) => XED_LABELS[Number(id) - 1]!),
  }));
  const neutral = readTsv(folder, 'xed/neu_en.txt').map(([, text = '']) => ({
    text: text.trim(),
    labels: ['neutral'],
  }));
  return [...emotional, ...withoutOverlap(neutral, emotional)].filter(({ text }) => text !== '');
}

/** One of anger, boredom, empty, enthusiasm, fun, happiness, hate, love, neutral, relief, sadness, surprise, worry. */
export function loadCrowdflower(folder: string): { text: string; label: string }[] {
  return readCsv<'sentiment' | 'content'>(folder, 'crowdflower-emotion/text_emotion.csv').map((row) => ({
    text: row.content,
    label: row.sentiment,
  }));
}

export const IEST_MASK = '[#TRIGGERWORD#]';

/** The label is the emotion of the word that `IEST_MASK` hides. The trial set is given as `dev`; there is no train. */
export function loadIest(folder: string): (SplitText & { label: BasicEmotion })[] {
  const rowOf = (split: Split, label: string, text: string): SplitText & { label: BasicEmotion } => ({
    text: text.replaceAll('[NEWLINE]', '\n'),
    split,
    label: (label === 'sad' ? 'sadness' : label) as BasicEmotion,
  });
  // The labels inside trial.csv are dummies.
  const trialLabels = readLines(folder, 'iest2018/trial.labels');
  return [
    ...readTsv(folder, 'iest2018/trial.csv').map(([, text = ''], line) => rowOf('dev', trialLabels[line]!, text)),
    ...readTsv(folder, 'iest2018/test-text-labels.csv').map(([label = '', text = '']) => rowOf('test', label, text)),
  ];
}

export const BRIGHTER_EMOTIONS = ['anger', 'fear', 'joy', 'sadness', 'surprise'] as const;
type BrighterEmotion = (typeof BRIGHTER_EMOTIONS)[number];

/** Each emotion's `presence` (0 or 1) or `intensity` (0..3). */
export function loadBrighter(
  folder: string,
  rating: 'presence' | 'intensity',
): (SplitText & { ratings: Record<BrighterEmotion, number> })[] {
  return SPLITS.flatMap((split) => {
    // Track A's test file has no labels; track C's holds them.
    const track = rating === 'intensity' ? 'b' : split === 'test' ? 'c' : 'a';
    return readCsv<'text' | BrighterEmotion>(folder, `brighter/track_${track}/${split}/eng.csv`).map((row) => ({
      text: row.text,
      split,
      ratings: recordOf(BRIGHTER_EMOTIONS, (emotion) => Number(row[emotion])),
    }));
  });
}
