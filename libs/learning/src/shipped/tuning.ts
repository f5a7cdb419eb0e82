import { join } from 'node:path';
import type { ModelDraft } from '#affect/model/manifest';
import { withHeads } from '../training/create-model.js';
import { balancedClassWeights } from '../training/loss.js';
import { predictAnswers } from '../training/predict.js';
import { train } from '../training/trainer.js';
import { type Benchmarks, figuresOf, readerOf, summaryOf, textsOf } from './benchmarks.js';
import type { Build } from './build.js';
import { readerWithCuts } from './calibration.js';
import { withRatedIntensities } from './intensities.js';
import { RECIPE } from './recipe.js';
import type { Stage } from './stage.js';

/** Trains a stage's tasks together, with the options that the recipe has for that round. */
export async function tune(
  build: Build,
  round: 'tuning' | 'distillation',
  from: ModelDraft,
  stage: Stage,
  development: Benchmarks,
): Promise<ModelDraft> {
  const { backend, work, say, onProgress } = build;
  const { seed, vadWeights } = RECIPE;
  const { options, classWeightPower } = RECIPE[round];
  const start = withHeads(from, stage.heads, seed);
  const emotions = balancedClassWeights(stage.rows, 'emotions').map((weight) => weight ** classWeightPower);
  say(`Rows for ${round}: ${JSON.stringify(stage.sizes)}.`);

  const { model } = await train(start, stage.examples(start, options.epochs), {
    ...options,
    backend,
    seed,
    classWeights: { emotions, vad: vadWeights },
    checkpoint: join(work, `${round}.checkpoint`),
    onProgress,
    onEpoch({ epoch, loss }, current) {
      const texts = textsOf(development);
      const read = readerOf(texts, predictAnswers(backend, withRatedIntensities(current), texts));
      const figures = figuresOf(development, readerWithCuts(read, development));
      say(`Epoch ${epoch} of ${round}: loss ${loss.toFixed(4)}. Development: ${summaryOf(figures)}`);
    },
  });
  return model;
}
