import { afterCut, toServed } from '#affect/model/heads';
import type { Head, ModelDraft } from '#affect/model/manifest';
import { createVadMapper } from '#affect/model/vad-map';
import { BASIC_EMOTIONS, EMOTIONS, VAD_DIMENSIONS } from '#contracts/emotions';
import { loadEmoBank } from '../corpora/emotion-corpora.js';
import { indexOfLargest, mean } from '../metrics/statistics.js';
import { predictAnswers } from '../training/predict.js';
import {
  type Benchmarks,
  emotionFigures,
  figuresOf,
  type PresenceBenchmark,
  type Reader,
  readerOf,
  summaryOf,
  textsOf,
} from './benchmarks.js';
import type { Build } from './build.js';
import { RECIPE } from './recipe.js';
import { servedRating } from './targets.js';
import { fitVadMap, type RatedText } from './vad-fit.js';

const CANDIDATES = Array.from({ length: 41 }, (_, step) => (10 + 2 * step) / 100);
/** A rare emotion's F1 jumps from cut to cut, so each cut is judged with this many neighbours on either side. */
const SMOOTHING = 3;
/** The F1 that one point of share beyond the limit costs. */
const PENALTY = 5;

/**
 * For each emotion, the cut with the best mean F1 among those that keep its share near the truth in every benchmark.
 * Joy gets the highest of them: its F1 hardly moves, and a complaint taken for joy is the costliest mistake.
 */
export function chooseCuts(benchmarks: PresenceBenchmark[], read: Reader, maxShareError: number): number[] {
  return EMOTIONS.map((emotion) => {
    const judges = benchmarks.filter(({ emotions }) => emotions.includes(emotion));
    const byCut = CANDIDATES.map((cut) => judges.map((benchmark) => emotionFigures(benchmark, emotion, read, cut)));
    const merits = byCut.map((figures, at) => {
      const nearby = byCut.slice(Math.max(0, at - SMOOTHING), at + SMOOTHING + 1).flat();
      const shareError = Math.max(...figures.map(({ share, trueShare }) => Math.abs(share - trueShare)));
      const worth = emotion === 'joy' ? CANDIDATES[at]! : mean(nearby.map(({ f1 }) => f1));
      return worth - PENALTY * Math.max(0, shareError - maxShareError);
    });
    return CANDIDATES[indexOfLargest(merits)]!;
  });
}

function cutsFor(read: Reader, { ec, goEmotions }: Benchmarks): number[] {
  return chooseCuts([ec, goEmotions], read, RECIPE.maxShareError);
}

/** Raw probabilities as they would be served, with the cuts chosen on the development splits. */
export function readerWithCuts(read: Reader, development: Benchmarks): Reader {
  const cuts = cutsFor(read, development);
  return (text) => ({ ...read(text), emotions: read(text).emotions.map((value, at) => afterCut(value, cuts[at])) });
}

/** Raters saw no plain posts, so the intensities do not start at 0. They are served from those of a typical plain post. */
function floorsFor(read: Reader, { goEmotions }: Benchmarks): number[] {
  const plain = goEmotions.rows.filter(({ labels }) => labels.join() === 'neutral');
  return BASIC_EMOTIONS.map((_, column) => {
    const values = plain.map(({ text }) => read(text).intensity[column]!).sort((a, b) => a - b);
    return Number(values[Math.floor(RECIPE.intensities.floorQuantile * values.length)]!.toFixed(2));
  });
}

/** Adds what is fitted after training to a model of the served heads: cuts, floors, the VAD mapping and its blend. */
export function calibrate(
  { backend, corpora, mayTrainOn, say }: Build,
  model: ModelDraft,
  development: Benchmarks,
): { model: ModelDraft; k: readonly number[] } {
  const sentences = loadEmoBank(corpora).filter(mayTrainOn);
  const texts = [...textsOf(development), ...sentences.map(({ text }) => text)];
  const own = readerOf(texts, predictAnswers(backend, model, texts));
  const [emotions, intensity, vad] = model.manifest.heads as [Head, Head, Head];
  const heads = {
    emotions: { ...emotions, cuts: cutsFor(own, development) },
    intensity: { ...intensity, floors: floorsFor(own, development) },
    vad,
  };
  const served = (text: string, head: keyof typeof heads): number[] =>
    own(text)[head].map((value, label) => toServed(heads[head], label, value));

  const rated = (row: (typeof sentences)[number]): RatedText => ({
    rated: VAD_DIMENSIONS.map((dimension) => servedRating(row[dimension])),
    intensity: served(row.text, 'intensity'),
    direct: own(row.text).vad,
  });
  const fitted = fitVadMap(
    { ...model, manifest: { ...model.manifest, heads: Object.values(heads) } },
    RECIPE.vadMap,
    sentences.map(rated),
    development.emoBank.map(rated),
  );

  const mapVad = createVadMapper(fitted.model);
  const read: Reader = (text) => ({
    emotions: served(text, 'emotions'),
    intensity: served(text, 'intensity'),
    vad: mapVad(served(text, 'intensity'), own(text).vad),
  });
  say(`Calibrated. Development: ${summaryOf(figuresOf(development, read))}`);
  return fitted;
}
