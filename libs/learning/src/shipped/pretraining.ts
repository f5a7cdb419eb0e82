import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { ModelDraft } from '#affect/model/manifest';
import { readModel, writeModel } from '#affect/model/model-folder';
import { createModel } from '../training/create-model.js';
import { train } from '../training/trainer.js';
import type { Build } from './build.js';
import { proseTexts } from './prose.js';
import { RECIPE } from './recipe.js';
import { shippedVocabulary } from './shipped-vocabulary.js';
import { Stage } from './stage.js';

/** The pre-trained model: that of the work folder, if the same recipe made it. `labelled` and prose add words to the vocabulary. */
export async function pretrain(build: Build, labelled: Stage): Promise<ModelDraft> {
  const { backend, corpora, work, mayTrainOn, say, onProgress } = build;
  const { name, seed, network, pretraining } = RECIPE;
  const settings = { seed, network, vocabulary: RECIPE.vocabulary, pretraining };
  const folder = join(work, 'pretrained');
  const earlier = existsSync(folder) ? await readModel(folder) : undefined;
  if (earlier && isDeepStrictEqual(earlier.manifest.recipe.settings, settings)) {
    say(`Using the pre-trained model in ${folder}.`);
    return earlier;
  }

  const stage = new Stage(corpora, pretraining.passes, mayTrainOn, seed);
  const texts = [...new Set([...stage.realTexts, ...labelled.realTexts, ...proseTexts(build)])];
  const words = await shippedVocabulary(texts, RECIPE.vocabulary);
  const start = createModel({ name, network, seed, heads: stage.heads, ...words });
  say(`Pre-training with ${start.vocabulary.length} tokens on ${JSON.stringify(stage.sizes)}.`);

  const checkpoint = join(work, 'pretraining.checkpoint');
  const { model } = await train(start, stage.examples(start, pretraining.options.epochs), {
    ...pretraining.options,
    backend,
    seed,
    checkpoint,
    onProgress,
    onEpoch: ({ epoch, loss }) => say(`Pre-training, epoch ${epoch}: loss ${loss.toFixed(4)}`),
  });
  const recipe = { settings, rows: stage.sizes };
  const written = await writeModel(folder, { ...model, manifest: { ...model.manifest, recipe } });
  await rm(checkpoint);
  return written;
}
