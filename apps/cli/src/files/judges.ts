import { activate } from '#affect/model/heads';
import type { Model } from '#affect/model/manifest';
import { createVadMapper } from '#affect/model/vad-map';
import { type NewsCandidate, type NewsOptions, NewsScorer } from '#affect/news/news-scorer';
import { isOwnModel } from '#affect/own-model';
import { type EngineOptions, type Item, loadModel } from '#affect/pool/runner';
import { openPredictor } from '#affect/predictor';
import { openScorer } from '#affect/scorer';
import { BASIC_EMOTIONS, EMOTIONS, recordOf, VAD_DIMENSIONS } from '#contracts/emotions';
import type { Explanation, Score } from '#contracts/score';

export type Judged = Item & Pick<NewsCandidate, 'kind'>;

/** A model, and how its results are laid out. */
export interface Judge<Result extends object = object> {
  judge(items: Judged[]): Promise<Result[]>;
  /** Every value of a result, as dotted paths. */
  columns: string[];
  /** The few values that fit on a terminal. */
  brief(result: Result): object;
  /** The label that leads, unless the text was not scored. */
  leadOf(result: Result): string | null;
  close(): Promise<void>;
}

const under = (key: string, names: readonly string[]): string[] => names.map((name) => `${key}.${name}`);

async function emotionJudge(options: EngineOptions & NewsOptions): Promise<Judge<Score>> {
  const news = await NewsScorer.open(options);
  const scorer = await openScorer(options);
  return {
    async judge(items) {
      const scores = await scorer.score(items);
      const newsScores = await news.score(
        items.map(({ kind, title, text }, at) => ({ kind, title, text, status: scores[at]!.status })),
      );
      scores.forEach((score, at) => (score.news = newsScores[at]!));
      return scores;
    },
    columns: [
      'status',
      'emotion',
      ...under('emotions', EMOTIONS),
      ...under('intensity', BASIC_EMOTIONS),
      ...under('vad', VAD_DIMENSIONS),
      'news.nonFactual',
      'truncated',
      'model',
    ],
    brief: ({ status, emotion, emotions, vad }) => ({
      emotion: emotion ?? status,
      score: emotion && emotions?.[emotion],
      ...recordOf(VAD_DIMENSIONS, (dimension) => vad?.[dimension]),
    }),
    leadOf: ({ emotion }) => emotion,
    close: async () => void (await Promise.all([scorer.close(), news.close()])),
  };
}

type Values = Record<string, number>;
type OwnResult = { model: string; vad?: Values } & ({ label: string; labels: Values } | { values: Values });

const named = (names: readonly string[], values: number[]): Values =>
  recordOf(names, (_, at) => Math.round(values[at]! * 1e4) / 1e4);

const highest = (values: Values): string =>
  Object.keys(values).reduce((best, name) => (values[name]! > values[best]! ? name : best));

/** A model that `moodwire train` made: one head, of classes or of numbers. Emotion intensities also give VAD. */
async function ownJudge(options: EngineOptions, own: Model): Promise<Judge<OwnResult>> {
  const predictor = await openPredictor(options);
  const { model } = predictor.info;
  const head = own.manifest.heads[0]!;
  const isRegression = head.kind === 'regression';
  const mapVad = own.manifest.vadMap && createVadMapper(own);
  const resultOf = (logits: Float32Array): OwnResult => {
    const values = activate(head, logits, 0);
    const byLabel = named(head.labels, values);
    const label = head.labels[values.indexOf(Math.max(...values))]!;
    const vad = mapVad && { vad: named(VAD_DIMENSIONS, mapVad(values)) };
    return { ...(isRegression ? { values: byLabel } : { label, labels: byLabel }), ...vad, model };
  };
  return {
    async judge(items) {
      const heads = await predictor.predict(items.map(({ title, text }) => (title ? `${title}\n${text}` : text)));
      return heads[head.name]!.map(resultOf);
    },
    columns: [
      ...(isRegression ? under('values', head.labels) : ['label', ...under('labels', head.labels)]),
      ...(mapVad ? under('vad', VAD_DIMENSIONS) : []),
      'model',
    ],
    brief: (result) => ({
      ...('values' in result ? result.values : { label: result.label, score: result.labels[result.label] }),
      ...result.vad,
    }),
    leadOf: (result) => ('values' in result ? highest(result.values) : result.label),
    close: () => predictor.close(),
  };
}

/** Enough that their variants fill a batch. */
const EXPLAINED_AT_ONCE = 16;

async function explaining(plain: Judge, options: EngineOptions): Promise<Judge<{ explanation: Explanation | null }>> {
  const { Explainer } = await import('#affect/explain/explainer');
  const explainer = await Explainer.open(options);
  return {
    ...plain,
    async judge(items) {
      const results = await plain.judge(items);
      const explanations = await explainer.explain(
        items,
        results.map((result) => plain.leadOf(result)),
        EXPLAINED_AT_ONCE,
      );
      return results.map((result, at) => ({ ...result, explanation: explanations[at]! }));
    },
    columns: [...plain.columns, ...under('explanation', ['target', 'summary', 'text', 'words'])],
    brief: (result) => ({ ...plain.brief(result), words: result.explanation?.summary ?? '' }),
    close: async () => void (await Promise.all([plain.close(), explainer.close()])),
  };
}

export async function openJudge(options: EngineOptions & NewsOptions & { explain?: boolean }): Promise<Judge> {
  const model = options.modelDir ? await loadModel(options) : undefined;
  const judge = await (model && isOwnModel(model.manifest) ? ownJudge(options, model) : emotionJudge(options));
  return options.explain ? explaining(judge, options) : judge;
}
