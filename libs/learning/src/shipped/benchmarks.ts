import {
  BASIC_EMOTIONS,
  type Emotion,
  EMOTIONS,
  recordOf,
  VAD_DIMENSIONS,
  type VadDimension,
} from '#contracts/emotions';
import type { SplitText } from '../corpora/corpus-files.js';
import { loadEmoBank, loadGoEmotions } from '../corpora/emotion-corpora.js';
import {
  INTENSITY_EMOTIONS,
  type IntensityEmotion,
  loadSemeval2018Emotions,
  loadSemeval2018Intensity,
} from '../corpora/semeval2018.js';
import { loadAirline, type SentimentText } from '../corpora/sentiment-corpora.js';
import { areaUnderRoc, binaryFigures } from '../metrics/classification.js';
import { pearson } from '../metrics/regression.js';
import { indexOfLargest, mean } from '../metrics/statistics.js';
import type { Answers } from '../training/predict.js';
import { loadBrandTweets } from './brand-tweets.js';

/** The served values of one text, in the order of `EMOTIONS`, `BASIC_EMOTIONS` and `VAD_DIMENSIONS`. */
export interface Reading {
  emotions: number[];
  intensity: number[];
  vad: number[];
}

export type Reader = (text: string) => Reading;

/** Looks up what a model answered to each of the texts. */
export function readerOf(texts: readonly string[], answers: readonly Answers[]): Reader {
  const byText = new Map(texts.map((text, row) => [text, answers[row]!]));
  return (text) => {
    const { emotions = [], intensity = [], vad = [] } = byText.get(text)!;
    return { emotions, intensity, vad };
  };
}

export interface PresenceBenchmark {
  emotions: readonly Emotion[];
  rows: { text: string; labels: readonly string[] }[];
}

export interface Benchmarks {
  ec: PresenceBenchmark;
  goEmotions: PresenceBenchmark;
  eiReg: ReturnType<typeof loadSemeval2018Intensity>;
  emoBank: ReturnType<typeof loadEmoBank>;
  /** Technology brands for development; for the test, the airline tweets. */
  brands: SentimentText[];
}

export interface PresenceFigures {
  macroF1: number;
  byEmotion: Record<string, { f1: number; share: number; trueShare: number }>;
}

export interface Figures {
  ec: PresenceFigures;
  goEmotions: PresenceFigures;
  eiReg: Record<IntensityEmotion | 'mean', number>;
  emoBank: Record<VadDimension, number>;
  brands: Record<'valenceAuc' | 'complaintsJoy' | 'complaintsNeutral' | 'praiseJoy', number>;
}

export function loadBenchmarks(corpora: string, split: 'dev' | 'test'): Benchmarks {
  const only = <Row extends SplitText>(rows: Row[]): Row[] => rows.filter((row) => row.split === split);
  const goEmotions = only(loadGoEmotions(corpora)).map(({ text, ekman }) => ({ text, labels: ekman }));
  return {
    ec: { emotions: BASIC_EMOTIONS, rows: only(loadSemeval2018Emotions(corpora)) },
    goEmotions: { emotions: EMOTIONS, rows: goEmotions },
    eiReg: only(loadSemeval2018Intensity(corpora)),
    emoBank: only(loadEmoBank(corpora)),
    brands: split === 'test' ? loadAirline(corpora) : only(loadBrandTweets(corpora)),
  };
}

export function textsOf({ ec, goEmotions, eiReg, emoBank, brands }: Benchmarks): string[] {
  return [...new Set([ec.rows, goEmotions.rows, eiReg, emoBank, brands].flat().map(({ text }) => text))];
}

const shareOf = (flags: boolean[]): number => mean(flags.map(Number));

export function emotionFigures(
  { rows }: PresenceBenchmark,
  emotion: Emotion,
  read: Reader,
  cut = 0.5,
): PresenceFigures['byEmotion'][string] {
  const column = EMOTIONS.indexOf(emotion);
  const gold = rows.map(({ labels }) => labels.includes(emotion));
  const found = rows.map(({ text }) => read(text).emotions[column]! >= cut);
  return { f1: binaryFigures(gold, found).f1, share: shareOf(found), trueShare: shareOf(gold) };
}

export function presenceFigures(benchmark: PresenceBenchmark, read: Reader): PresenceFigures {
  const byEmotion = recordOf(benchmark.emotions, (emotion) => emotionFigures(benchmark, emotion, read));
  return { macroF1: mean(Object.values(byEmotion).map(({ f1 }) => f1)), byEmotion };
}

export function vadFigures(rows: Benchmarks['emoBank'], vadOf: (text: string) => number[]): Figures['emoBank'] {
  const predicted = rows.map(({ text }) => vadOf(text));
  return recordOf(VAD_DIMENSIONS, (dimension, column) =>
    pearson(
      rows.map((row) => row[dimension]),
      predicted.map((vad) => vad[column]!),
    ),
  );
}

function intensityFigures(all: Benchmarks['eiReg'], read: Reader): Figures['eiReg'] {
  const byEmotion = recordOf(INTENSITY_EMOTIONS, (emotion) => {
    const rows = all.filter((row) => row.emotion === emotion);
    const predicted = rows.map(({ text }) => read(text).intensity[BASIC_EMOTIONS.indexOf(emotion)]!);
    return pearson(
      rows.map(({ intensity }) => intensity),
      predicted,
    );
  });
  return { ...byEmotion, mean: mean(Object.values(byEmotion)) };
}

export function brandFigures(rows: SentimentText[], read: Reader): Figures['brands'] {
  const polar = rows.filter(({ label }) => label !== 'neutral');
  const leading = (label: string, emotion: Emotion): number =>
    shareOf(
      rows
        .filter((row) => row.label === label)
        .map(({ text }) => EMOTIONS[indexOfLargest(read(text).emotions)] === emotion),
    );
  return {
    valenceAuc: areaUnderRoc(
      polar.map(({ label }) => label === 'positive'),
      polar.map(({ text }) => read(text).vad[0]!),
    ),
    complaintsJoy: leading('negative', 'joy'),
    complaintsNeutral: leading('negative', 'neutral'),
    praiseJoy: leading('positive', 'joy'),
  };
}

export function figuresOf(benchmarks: Benchmarks, read: Reader): Figures {
  return {
    ec: presenceFigures(benchmarks.ec, read),
    goEmotions: presenceFigures(benchmarks.goEmotions, read),
    eiReg: intensityFigures(benchmarks.eiReg, read),
    emoBank: vadFigures(benchmarks.emoBank, (text) => read(text).vad),
    brands: brandFigures(benchmarks.brands, read),
  };
}

export function summaryOf({ ec, goEmotions, eiReg, emoBank, brands }: Figures): string {
  const shown = (...values: number[]): string => values.map((value) => value.toFixed(3)).join(' / ');
  return (
    `E-c ${shown(ec.macroF1)}, GoEmotions ${shown(goEmotions.macroF1)}, EI-reg ${shown(eiReg.mean)}, ` +
    `EmoBank ${shown(...Object.values(emoBank))}, brands' valence AUC ${shown(brands.valenceAuc)}, ` +
    `complaints led by joy / neutral ${shown(brands.complaintsJoy, brands.complaintsNeutral)}`
  );
}
