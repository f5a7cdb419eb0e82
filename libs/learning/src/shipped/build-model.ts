import type { Model } from '#affect/model/manifest';
import { writeModel } from '#affect/model/model-folder';
import { loadBackend } from '#affect/network/backend';
import { loadBenchmarks } from './benchmarks.js';
import { trainingFilter } from './held-out.js';
import { refitIntensities } from './intensities.js';
import { type Build, pretrain } from './pretraining.js';
import { RECIPE } from './recipe.js';
import { Stage } from './stage.js';
import { calibrate, tune } from './tuning.js';

/** Follows the recipe from the corpora to a model in `out`. Run again, it goes on from the last finished epoch. */
export async function buildModel(out: string, options: Omit<Build, 'backend' | 'mayTrainOn'>): Promise<Model> {
  const { corpora, say } = options;
  const build = { ...options, mayTrainOn: trainingFilter(corpora), backend: await loadBackend() };
  say(`Training on ${build.backend.description}.`);
  if (build.backend.name === 'wasm')
    say('This takes many hours. scripts/setup-tensorflow.sh makes it some 15 times faster.');

  const stage = new Stage(corpora, RECIPE.tuning.passes, build.mayTrainOn, RECIPE.seed);
  const development = loadBenchmarks(corpora, 'dev');
  const pretrained = await pretrain(build, stage);
  const tuned = await tune(build, pretrained, stage, development);
  const { model, k } = calibrate(build, await refitIntensities(build.backend, tuned, stage), development);

  const rows = { pretraining: pretrained.manifest.recipe.rows, tuning: stage.sizes };
  const recipe = { ...RECIPE, rows, vadNeighbours: k };
  return writeModel(out, { ...model, manifest: { ...model.manifest, name: RECIPE.name, recipe } });
}
