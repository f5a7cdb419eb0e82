import { decodeXML } from 'entities';
import { BASIC_EMOTIONS, type BasicEmotion, recordOf } from '#contracts/emotions';
import { readCsv, readLines, readText, readTsv, type SplitText } from './corpus-files.js';

export interface LabelledText {
  text: string;
  label: string;
}

const TALE_LABELS: Record<string, string> = { 2: 'anger-disgust', 3: 'fear', 4: 'joy', 6: 'sadness', 7: 'surprise' };

/** The sentences on which both annotators agreed. */
export function loadTales(folder: string): LabelledText[] {
  return ['Grimms', 'hcand460', 'Potter167']
    .flatMap((author) => readLines(folder, `alm-tales/${author}All4labsagree.txt`))
    .flatMap((line) => {
      // The other lines name the stories.
      const [, code, text] = /^\d+@(\d)@(.*)/.exec(line) ?? [];
      return code && text ? [{ text, label: TALE_LABELS[code]! }] : [];
    });
}

const PLUTCHIK = ['anger', 'anticipation', 'disgust', 'fear', 'joy', 'sadness', 'surprise', 'trust'];
const TWEET_COLUMN = 13;
const EMOTION_COLUMN = 15;

/** One row for each judgement that names one of Plutchik's eight emotions, so a tweet may have several. */
export function loadElectoralTweets(folder: string): LabelledText[] {
  return [1, 2]
    .flatMap((batch) => readTsv(folder, `electoral-tweets/Questionnaire2/Batch${batch}/AnnotatedTweets.txt`))
    .map((cells) => ({ text: cells[TWEET_COLUMN] ?? '', label: cells[EMOTION_COLUMN]?.split(' ')[0] ?? '' }))
    .filter(({ label }) => PLUTCHIK.includes(label));
}

/** All the reports, the "[ No response.]" ones too, as in the paper. */
export function loadIsear(folder: string): LabelledText[] {
  const [header = [], ...rows] = readLines(folder, 'isear/isear.csv').map((line) => line.split('|'));
  const [labelAt, textAt] = [header.indexOf('Field1'), header.indexOf('SIT')];
  // A text may hold pipes, so it runs up to the last two cells. An "á" marks a line break.
  return rows.map((cells) => ({
    text: cells
      .slice(textAt, -2)
      .join(' ')
      .replace(/\s*á\s*/g, ' '),
    label: cells[labelAt]!,
  }));
}

type Ratings = Record<BasicEmotion, number>;

export interface Headline extends SplitText {
  id: string;
  /** 0..100 */
  emotions: Ratings;
  /** -100..100 */
  valence: number;
}

function readNumbersById(folder: string, name: string): Map<string, number[]> {
  const rows = readLines(folder, `semeval2007/${name}`).map((line) => line.trim().split(/\s+/));
  return new Map(rows.map(([id = '', ...numbers]) => [id, numbers.map(Number)]));
}

const ratingsOf = (numbers: number[]): Ratings => recordOf(BASIC_EMOTIONS, (_, index) => numbers[index]!);

/** The 250 trial headlines are given as `train`. */
export function loadHeadlines(folder: string): Headline[] {
  return (['trial', 'test'] as const).flatMap((set) => {
    const emotions = readNumbersById(folder, `affectivetext_${set}.emotions.gold`);
    const valence = readNumbersById(folder, `affectivetext_${set}.valence.gold`);
    const instances = readText(folder, `semeval2007/affectivetext_${set}.xml`).matchAll(/<instance id="(\d+)">(.*?)</g);
    return [...instances].map(([, id = '', text = '']) => ({
      id,
      text: decodeXML(text),
      split: set === 'trial' ? 'train' : 'test',
      emotions: ratingsOf(emotions.get(id)!),
      valence: valence.get(id)![0]!,
    }));
  });
}

/** `[rater][test headline]`: each of the six annotators' own scores. */
export function loadHeadlineRaters(folder: string): Ratings[][] {
  return ['F1', 'F2', 'F3', 'M1', 'M2', 'M3'].map((rater) =>
    [...readNumbersById(folder, `Annotations/${rater}.txt`).values()].map(ratingsOf),
  );
}

/** The mean of the two annotators' ratings, 1..9. */
export function loadFacebookPosts(folder: string): { text: string; valence: number; arousal: number }[] {
  type Column = 'Anonymized Message' | `${'Valence' | 'Arousal'}${1 | 2}`;
  return readCsv<Column>(folder, 'facebook-va/dataset-fb-valence-arousal-anon.csv')
    .map((row) => ({
      text: row['Anonymized Message'],
      valence: (Number(row.Valence1) + Number(row.Valence2)) / 2,
      arousal: (Number(row.Arousal1) + Number(row.Arousal2)) / 2,
    }))
    .filter(({ text }) => text !== '');
}
