import { readTsv, SPLITS, type Split, type SplitText } from './corpus-files.js';

export const INTENSITY_EMOTIONS = ['anger', 'fear', 'joy', 'sadness'] as const;
export type IntensityEmotion = (typeof INTENSITY_EMOTIONS)[number];

const FILE_ENDING: Record<Split, string> = { train: 'train', dev: 'dev', test: 'test-gold' };

/** `cells` are those after the id and the tweet; `columns` are their names. */
function readTask(folder: string, stem: string): (SplitText & { cells: string[]; columns: string[] })[] {
  return SPLITS.flatMap((split) => {
    const [header = [], ...rows] = readTsv(folder, `semeval2018/${stem}-${FILE_ENDING[split]}.txt`);
    const columns = header.slice(2);
    // The "mystery" rows are unlabelled sentences that the organisers added to probe for bias.
    return rows
      .filter(([id = '']) => !id.includes('mystery'))
      .map(([, tweet = '', ...cells]) => ({ text: tweet.replaceAll('\\n', '\n'), split, cells, columns }));
  });
}

/** Task E-c: any of anger, anticipation, disgust, fear, joy, love, optimism, pessimism, sadness, surprise, trust. */
export function loadSemeval2018Emotions(folder: string): (SplitText & { labels: string[] })[] {
  return readTask(folder, 'E-c/E-c-En').map(({ cells, columns, ...row }) => ({
    ...row,
    labels: columns.filter((_, index) => cells[index] === '1'),
  }));
}

function readIntensities(
  folder: string,
  task: 'EI-reg' | 'EI-oc',
): (SplitText & { emotion: IntensityEmotion; intensity: number })[] {
  return INTENSITY_EMOTIONS.flatMap((emotion) =>
    readTask(folder, `${task}/${task}-En-${emotion}`).map(({ text, split, cells }) => ({
      text,
      split,
      emotion,
      intensity: parseFloat(cells[1] ?? ''),
    })),
  );
}

/** Task EI-reg: the intensity, 0..1, of one emotion a row. A tweet may have rows for several. */
export function loadSemeval2018Intensity(folder: string): ReturnType<typeof readIntensities> {
  return readIntensities(folder, 'EI-reg');
}

/** Task EI-oc: the same rows, with intensity graded 0 (none) to 3 (high). */
export function loadSemeval2018Grades(folder: string): ReturnType<typeof readIntensities> {
  return readIntensities(folder, 'EI-oc');
}

/** Task V-reg: valence 0..1. */
export function loadSemeval2018Valence(folder: string): (SplitText & { valence: number })[] {
  return readTask(folder, 'V-reg/Valence-reg-En').map(({ text, split, cells }) => ({
    text,
    split,
    valence: Number(cells[1]),
  }));
}
