import { join } from 'node:path';
import type { ModelDraft } from '#affect/model/manifest';
import { Tokeniser } from '#affect/text/tokeniser';
import { withHeads } from '../../training/create-model.js';
import { predictAnswers } from '../../training/predict.js';
import { train } from '../../training/trainer.js';
import { type Benchmarks, figuresOf, readerOf, summaryOf, textsOf } from '../benchmarks.js';
import type { Build } from '../build.js';
import { readerWithCuts } from '../calibration.js';
import { withRatedIntensities } from '../intensities.js';
import { RECIPE } from '../recipe.js';
import type { Stage } from '../stage.js';
import { borrowEmbeddings, wordRows } from './borrowed-embeddings.js';
import { softRow } from './soft-row.js';
import { Teacher } from './teacher.js';
import { transferTexts } from './transfer-texts.js';

/** Adds the teacher's soft labels to the stage, and trains on them and on people's labels together. */
export async function distil(
  build: Build,
  pretrained: ModelDraft,
  stage: Stage,
  development: Benchmarks,
): Promise<ModelDraft> {
  const { backend, work, say, onProgress } = build;
  const { seed, vadWeights, distillation } = RECIPE;
  const { vocabulary, manifest } = pretrained;
  const teacher = new Teacher(build, RECIPE.transformers.teacher);
  const features = await teacher.describe(wordRows(pretrained).map((row) => vocabulary[row]!));
  const start = withHeads(borrowEmbeddings(backend, pretrained, features, distillation.borrowing), stage.heads, seed);

  const pools = transferTexts(build, stage, new Tokeniser(vocabulary, manifest.network.maxTokens));
  for (const [pool, texts] of Object.entries(pools)) {
    const rows = (await teacher.label(texts)).map((answers, row) => softRow(texts[row]!, answers));
    stage.add(`${pool}, model-labelled`, rows, distillation.softPasses, seed);
  }
  say(`Rows for distillation: ${JSON.stringify(stage.sizes)}.`);

  const { model } = await train(start, stage.examples(start, distillation.options.epochs), {
    ...distillation.options,
    backend,
    seed,
    classWeights: { vad: vadWeights },
    checkpoint: join(work, 'distillation.checkpoint'),
    onProgress,
    onEpoch({ epoch, loss }, current) {
      const texts = textsOf(development);
      const read = readerOf(texts, predictAnswers(backend, withRatedIntensities(current), texts));
      const figures = figuresOf(development, readerWithCuts(read, development));
      say(`Distillation, epoch ${epoch}: loss ${loss.toFixed(4)}. Development: ${summaryOf(figures)}`);
    },
  });
  return model;
}
