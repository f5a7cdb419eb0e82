import type { Model } from '#affect/model/manifest';
import { writeModel } from '#affect/model/model-folder';
import { withHeads } from '../training/create-model.js';
import { loadBenchmarks } from './benchmarks.js';
import { calibrate } from './calibration.js';
import { learnFromTeacher } from './distillation/distil.js';
import { refitToRatings, withRatedIntensities } from './intensities.js';
import type { Build } from './build.js';
import { pretrain } from './pretraining.js';
import { RECIPE } from './recipe.js';
import { Stage } from './stage.js';
import { SERVED_HEADS } from './targets.js';
import { tune } from './tuning.js';

/** Follows the recipe from the corpora to a model in `out`. Run again, it goes on from the last finished epoch. */
export async function buildModel(out: string, build: Build): Promise<Model> {
  const { corpora, say } = build;
  say(`Training on ${build.backend.description}.`);
  if (build.backend.name === 'wasm')
    say('This takes many hours. scripts/setup-tensorflow.sh makes it some 15 times faster.');

  const stage = new Stage(corpora, RECIPE.tuning.passes, build.mayTrainOn, RECIPE.seed);
  const development = loadBenchmarks(corpora, 'dev');
  const pretrained = await pretrain(build, stage);
  const tuned = await tune(build, 'tuning', pretrained, stage, development);
  const taught = await learnFromTeacher(build, tuned);
  const distilled = await tune(build, 'distillation', taught.start, taught.stage, development);
  const rated = withRatedIntensities(await refitToRatings(build.backend, distilled, stage));
  const { model, k } = calibrate(build, withHeads(rated, SERVED_HEADS, RECIPE.seed), development);

  const rows = { pretraining: pretrained.manifest.recipe.rows, tuning: stage.sizes, distillation: taught.stage.sizes };
  const recipe = { ...RECIPE, rows, vadNeighbours: k };
  return writeModel(out, { ...model, manifest: { ...model.manifest, name: RECIPE.name, recipe } });
}
