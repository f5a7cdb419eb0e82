import { activate } from '#affect/model/heads';
import type { Head } from '#affect/model/manifest';
import { type EngineOptions, type Item, loadModel } from '#affect/pool/runner';
import { openPredictor } from '#affect/predictor';
import { openScorer } from '#affect/scorer';
import { BASIC_EMOTIONS, EMOTIONS, recordOf, VAD_DIMENSIONS } from '#contracts/emotions';
import type { Score } from '#contracts/score';

/** A model, and how its results are laid out. */
export interface Judge<Result extends object = object> {
  judge(items: Item[]): Promise<Result[]>;
  /** Every value of a result, as dotted paths. */
  columns: string[];
  /** The few values that fit on a terminal. */
  brief(result: Result): object;
  close(): Promise<void>;
}

const under = (key: string, names: readonly string[]): string[] => names.map((name) => `${key}.${name}`);

async function emotionJudge(options: EngineOptions): Promise<Judge<Score>> {
  const scorer = await openScorer(options);
  return {
    judge: (items) => scorer.score(items),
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
    close: () => scorer.close(),
  };
}

type OwnResult = { model: string } & (
  { label: string; labels: Record<string, number> } | { values: Record<string, number> }
);

/** A model that `moodwire train` made: one head, of classes or of numbers. */
async function ownJudge(options: EngineOptions, head: Head): Promise<Judge<OwnResult>> {
  const predictor = await openPredictor(options);
  const { model } = predictor.info;
  const isRegression = head.kind === 'regression';
  const resultOf = (logits: Float32Array): OwnResult => {
    const values = activate(head, logits, 0);
    const byLabel = recordOf(head.labels, (_, at) => Math.round(values[at]! * 1e4) / 1e4);
    if (isRegression) return { values: byLabel, model };
    return { label: head.labels[values.indexOf(Math.max(...values))]!, labels: byLabel, model };
  };
  return {
    async judge(items) {
      const heads = await predictor.predict(items.map(({ title, text }) => (title ? `${title}\n${text}` : text)));
      return heads[head.name]!.map(resultOf);
    },
    columns: [...(isRegression ? under('values', head.labels) : ['label', ...under('labels', head.labels)]), 'model'],
    brief: (result) =>
      'values' in result ? result.values : { label: result.label, score: result.labels[result.label] },
    close: () => predictor.close(),
  };
}

export async function openJudge(options: EngineOptions): Promise<Judge> {
  const heads = options.modelDir ? (await loadModel(options)).manifest.heads : [];
  return heads.length === 1 ? ownJudge(options, heads[0]!) : emotionJudge(options);
}
