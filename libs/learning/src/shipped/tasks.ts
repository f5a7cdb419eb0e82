import type { Head } from '#affect/model/manifest';
import { BASIC_EMOTIONS, EMOTIONS, recordOf, VAD_DIMENSIONS } from '#contracts/emotions';
import type { SplitText } from '../corpora/corpus-files.js';
import {
  IEST_MASK,
  loadCrowdflower,
  loadEmoBank,
  loadGoEmotions,
  loadIest,
  loadTweetEval,
  loadXed,
} from '../corpora/emotion-corpora.js';
import {
  INTENSITY_EMOTIONS,
  loadSemeval2018Emotions,
  loadSemeval2018Intensity,
  loadSemeval2018Valence,
} from '../corpora/semeval2018.js';
import {
  loadSemeval2017Sentiment,
  loadSentiment140,
  type Sentiment,
  type SentimentText,
} from '../corpora/sentiment-corpora.js';
import { loadBrandTweets } from './brand-tweets.js';
import { emojiTask } from './emoji-tasks.js';
import { generatedTask } from './generated-task.js';
import { grievanceTask } from './grievances.js';
import type { TrainingFilter } from './held-out.js';
import {
  indicator,
  type Labels,
  NO_EMOTION,
  type Presence,
  type Row,
  servedLabels,
  servedRating,
  type Task,
} from './targets.js';

const training = <Item extends SplitText>(rows: Item[]): Item[] => rows.filter(({ split }) => split === 'train');

/** Trains a head of the corpus's own labels, beside whatever `served` says of a row. */
function withOwnHead<Item extends { text: string } & ({ label: string } | { labels: string[] })>(
  name: string,
  items: Item[],
  served: (item: Item) => Labels = () => ({ targets: {} }),
): Required<Task> {
  const labelsOf = (item: Item): string[] => ('labels' in item ? item.labels : [item.label]);
  const labels = [...new Set(items.flatMap(labelsOf))].sort();
  const head: Head = { name, kind: 'labels' in items[0]! ? 'multi-label' : 'single-label', labels };
  const rows = items.map((item) => {
    const { targets, ...rest } = served(item);
    return { ...rest, text: item.text, targets: { ...targets, [name]: indicator(labels, labelsOf(item)) } };
  });
  return { rows, heads: [head] };
}

/** Sentiment says which emotions a post lacks. That keeps calmly worded complaints from coming out neutral. */
const BY_SENTIMENT: Record<Sentiment, [Presence, valence: number]> = {
  negative: [{ joy: 0, neutral: 0.05 }, -0.5],
  neutral: [{ anger: 0.03, disgust: 0.03, fear: 0.02, sadness: 0.03, neutral: 0.75 }, 0],
  positive: [{ anger: 0, disgust: 0, fear: 0, sadness: 0, joy: 0.8, neutral: 0.15 }, 0.5],
};

/** Addressed to a brand, a negative post is mostly annoyance, and a question is not surprise. */
const ABOUT_BRANDS: Record<Sentiment, Presence> = {
  negative: { anger: 0.75, surprise: 0.03, neutral: 0 },
  neutral: { joy: 0.1, surprise: 0.03 },
  positive: {},
};

function sentimentTask(items: SentimentText[], extra?: Record<Sentiment, Presence>): Task {
  return withOwnHead('sentiment', items, ({ label }) => {
    const [presence, valence] = BY_SENTIMENT[label];
    return servedLabels({ ...presence, ...extra?.[label] }, valence);
  });
}

/** Raters put tweets without the emotion at 0.2 or so. The served scale starts there. */
const servedIntensity = (rated: number): number => Math.min(1, Math.max(0, (rated - 0.2) / 0.75));

/** E-c, EI-reg and V-reg label the same tweets, so each tweet is one row with all that is known of it. */
function semeval2018Task(corpora: string): Task {
  const { rows, heads } = withOwnHead('e-c', training(loadSemeval2018Emotions(corpora)), ({ labels }) => {
    const presence: Presence = recordOf(BASIC_EMOTIONS, (emotion) => Number(labels.includes(emotion)));
    const isMild = labels.every((label) => label === 'anticipation' || label === 'trust');
    const { targets } = servedLabels({ ...presence, neutral: labels.length === 0 ? 1 : isMild ? 0.5 : 0 });
    // Where ratings of an emotion exist, a guess would only blur them.
    delete targets['ei-reg'];
    for (const emotion of INTENSITY_EMOTIONS)
      if (presence[emotion]) targets.intensity![BASIC_EMOTIONS.indexOf(emotion)] = NaN;
    return { targets };
  });
  const byText = new Map(rows.map(({ text, targets }) => [text, targets]));
  function targetsOf(text: string): Row['targets'] {
    if (!byText.has(text)) byText.set(text, {});
    return byText.get(text)!;
  }

  for (const { text, emotion, intensity } of training(loadSemeval2018Intensity(corpora))) {
    const targets = targetsOf(text);
    (targets.intensity ??= BASIC_EMOTIONS.map(() => NaN))[BASIC_EMOTIONS.indexOf(emotion)] = servedIntensity(intensity);
    (targets['ei-reg'] ??= INTENSITY_EMOTIONS.map(() => NaN))[INTENSITY_EMOTIONS.indexOf(emotion)] =
      servedIntensity(intensity);
  }
  for (const { text, valence } of training(loadSemeval2018Valence(corpora)))
    targetsOf(text).vad = [2 * valence - 1, NaN, NaN];

  const emphasis = { emotions: 1.5, 'e-c': 0.5, intensity: 2, 'ei-reg': 6, vad: 4 };
  return {
    rows: [...byText].map(([text, targets]) => ({ text, targets, emphasis })),
    heads: [...heads, { name: 'ei-reg', kind: 'multi-label', labels: [...INTENSITY_EMOTIONS] }],
  };
}

function goEmotionsTask(corpora: string): Task {
  return withOwnHead('goemotions', training(loadGoEmotions(corpora)), ({ ekman }) => {
    const { targets, emphasis } = servedLabels(recordOf(EMOTIONS, (emotion) => Number(ekman.includes(emotion))));
    return { targets, emphasis: { ...emphasis, goemotions: 0.5 } };
  });
}

function emoBankTask(corpora: string): Task {
  const rows = training(loadEmoBank(corpora)).map((row): Row => {
    const vad = VAD_DIMENSIONS.map((dimension) => servedRating(row[dimension]));
    const isFlat = Math.abs(vad[0]!) < 0.1 && vad[1]! <= 0;
    const { targets } = isFlat ? servedLabels({ ...NO_EMOTION, neutral: 1 }) : { targets: {} };
    return {
      text: row.text,
      targets: { ...targets, vad },
      emphasis: { emotions: 0.3, intensity: 0.1, 'ei-reg': 0.15, vad: 7 },
    };
  });
  return { rows };
}

function complaints(corpora: string): SentimentText[] {
  const all = [...loadBrandTweets(corpora), ...loadSentiment140(corpora).slice(0, 10_000)];
  return all.filter(({ label }) => label === 'negative');
}

/** Every task that a stage of the recipe can name. None is of a corpus for research only. */
export const TASKS = {
  darkEmoji: (corpora, seed) => emojiTask(corpora, 'dark', seed),
  otherEmoji: (corpora, seed) => emojiTask(corpora, 'other', seed),
  sentiment140: (corpora) => withOwnHead('emoticon', loadSentiment140(corpora)),
  maskedEmotion: (corpora) =>
    withOwnHead(
      'masked-emotion',
      loadIest(corpora).map(({ text, label }) => ({
        text: text.replace(IEST_MASK, ' _ ').replaceAll('http://url.removed', ''),
        label,
      })),
    ),
  crowdflower: (corpora) => withOwnHead('crowdflower', loadCrowdflower(corpora)),
  subtitles: (corpora) => withOwnHead('xed', loadXed(corpora)),
  sentiment: (corpora) => sentimentTask(loadSemeval2017Sentiment(corpora)),
  brands: (corpora) => sentimentTask(training(loadBrandTweets(corpora)), ABOUT_BRANDS),
  irony: (corpora) =>
    withOwnHead('irony', training(loadTweetEval(corpora, 'irony')), ({ label }) =>
      label === 'irony' ? servedLabels({ joy: 0.15 }, -0.25) : { targets: {} },
    ),
  semeval2018: semeval2018Task,
  goEmotions: goEmotionsTask,
  emoBank: emoBankTask,
  mishaps: (corpora) => ({
    rows: loadSentiment140(corpora)
      .filter(({ label }) => label === 'negative')
      .map(({ text }) => ({ text, ...servedLabels({ joy: 0.05, neutral: 0.1 }, -0.4) })),
  }),
  grievances: grievanceTask,
  generated: (corpora, seed, mayTrainOn) => generatedTask(seed, complaints(corpora).filter(mayTrainOn)),
} satisfies Record<string, (corpora: string, seed: number, mayTrainOn: TrainingFilter) => Task>;

export type TaskName = keyof typeof TASKS;
