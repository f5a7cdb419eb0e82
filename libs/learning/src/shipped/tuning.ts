import { join } from 'node:path';
import { activate, headOffsets, outputSize } from '#affect/model/heads';
import type { ModelDraft } from '#affect/model/manifest';
import { createVadMapper } from '#affect/model/vad-map';
import type { Backend } from '#affect/network/backend';
import { Tokeniser } from '#affect/text/tokeniser';
import { VAD_DIMENSIONS } from '#contracts/emotions';
import { loadEmoBank } from '../corpora/emotion-corpora.js';
import { withHeads } from '../training/create-model.js';
import { balancedClassWeights } from '../training/loss.js';
import { predictLogits } from '../training/predict.js';
import { train } from '../training/trainer.js';
import { type Benchmarks, figuresOf, type Reader, type Reading, summaryOf, textsOf } from './benchmarks.js';
import { chooseCuts } from './calibration.js';
import type { Build } from './pretraining.js';
import { RECIPE } from './recipe.js';
import type { Stage } from './stage.js';
import { SERVED_HEADS, servedRating } from './targets.js';
import { fitVadMap, type RatedText } from './vad-fit.js';

/** Runs the network over the texts once. The result reads them as any model with those weights would serve them. */
function readersOf(backend: Backend, model: ModelDraft, texts: string[]): (served: ModelDraft) => Reader {
  const tokeniser = new Tokeniser(model.vocabulary, model.manifest.network.maxTokens);
  const logits = predictLogits(
    backend,
    model,
    texts.map((text) => tokeniser.encode(text).ids),
  );
  return (served) => {
    const { heads } = served.manifest;
    const [width, offsets, mapVad] = [outputSize(heads), headOffsets(heads), createVadMapper(served)];
    const readings = new Map(
      texts.map((text, row): [string, Reading] => {
        const [emotions = [], intensity = [], direct] = heads.map((head, at) =>
          activate(head, logits, row * width + offsets[at]!),
        );
        return [text, { emotions, intensity, vad: mapVad(intensity, direct) }];
      }),
    );
    return (text) => readings.get(text)!;
  };
}

function withCuts(model: ModelDraft, { ec, goEmotions }: Benchmarks, read: Reader): ModelDraft {
  const cuts = chooseCuts([ec, goEmotions], read, RECIPE.maxShareError);
  const heads = model.manifest.heads.map((head) => (head.name === 'emotions' ? { ...head, cuts } : head));
  return { ...model, manifest: { ...model.manifest, heads } };
}

/** Trains all labelled tasks together, and keeps the served heads. */
export async function tune(
  build: Build,
  pretrained: ModelDraft,
  stage: Stage,
  development: Benchmarks,
): Promise<ModelDraft> {
  const { backend, work, say, onProgress } = build;
  const { seed, tuning } = RECIPE;
  const start = withHeads(pretrained, stage.heads, seed);
  const emotions = balancedClassWeights(stage.rows, 'emotions').map((weight) => weight ** tuning.classWeightPower);
  say(`Tuning on ${JSON.stringify(stage.sizes)}.`);

  const { model } = await train(start, stage.examples(start, tuning.options.epochs), {
    ...tuning.options,
    backend,
    seed,
    classWeights: { emotions, vad: tuning.vadWeights },
    checkpoint: join(work, 'tuning.checkpoint'),
    onProgress,
    onEpoch({ epoch, loss }, current) {
      const served = withHeads(current, SERVED_HEADS, seed);
      const readerOf = readersOf(backend, served, textsOf(development));
      const figures = figuresOf(development, readerOf(withCuts(served, development, readerOf(served))));
      say(`Tuning, epoch ${epoch}: loss ${loss.toFixed(4)}. Development: ${summaryOf(figures)}`);
    },
  });
  return withHeads(model, SERVED_HEADS, seed);
}

/** Adds what is fitted after training: the cuts, the VAD mapping and its blend. */
export function calibrate(
  { backend, corpora, mayTrainOn, say }: Build,
  model: ModelDraft,
  development: Benchmarks,
): { model: ModelDraft; k: readonly number[] } {
  const sentences = loadEmoBank(corpora).filter(mayTrainOn);
  const readerOf = readersOf(backend, model, [...textsOf(development), ...sentences.map(({ text }) => text)]);
  const read = readerOf(model);
  const rated = (row: (typeof sentences)[number]): RatedText => ({
    rated: VAD_DIMENSIONS.map((dimension) => servedRating(row[dimension])),
    intensity: read(row.text).intensity,
    direct: read(row.text).vad,
  });
  const fitted = fitVadMap(
    withCuts(model, development, read),
    RECIPE.vadMap,
    sentences.map(rated),
    development.emoBank.map(rated),
  );
  say(`Calibrated. Development: ${summaryOf(figuresOf(development, readerOf(fitted.model)))}`);
  return fitted;
}
