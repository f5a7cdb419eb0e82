import { existsSync } from 'node:fs';
import { access, constants, mkdir, readdir, rm } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import type { Model, ModelDraft } from '#affect/model/manifest';
import { writeModel } from '#affect/model/model-folder';
import { listOfNames } from '#formats/columns';
import { messageOf, UserError } from '#platform/user-error';
import { type BaselineResult, BASELINES, runBaseline } from '../baselines/baselines.js';
import { textKey } from '../corpora/text-key.js';
import { withDefaultVadMap } from '../mapping/default-mapping.js';
import { counted, type Warn } from '../user-files/table.js';
import { type Dataset, knownValues, splitByText, type SplitDataset } from './dataset.js';
import { distilModel } from './distil-model.js';
import { evaluateAgreement, evaluateModel } from './evaluate-model.js';
import { fitNetwork, type FitOptions, lexiconOf } from './fit-network.js';
import type { Report } from './report.js';
import { tuneEmotions } from './tune-emotions.js';

/** A head of the file's own labels; or, keeping the heads of `from`, its leading emotions or a teacher's soft labels. */
export type Learning = 'new-head' | 'emotions' | 'soft-labels';

export interface TrainModelOptions extends Omit<FitOptions, 'start' | 'checkpoint'> {
  out: string;
  from?: Model;
  learns: Learning;
  baselines?: boolean;
  warn: Warn;
}

export type TrainingReport = Report & {
  model: string;
  split: { train: number; dev: number; test: number };
  baselines?: Record<string, BaselineResult>;
};

const FEWEST_TEXTS = 20;
const SHARES = { dev: 0.1, test: 0.1 };
const CHECKPOINT = 'training.checkpoint';

function splitChecked(data: Dataset & { name: string }, { seed, learns, warn }: TrainModelOptions): SplitDataset {
  const { name, task, labels, rows } = data;
  const texts = new Set(rows.map(({ text }) => textKey(text))).size;
  if (texts < FEWEST_TEXTS) {
    const has = `${counted(texts, 'different text')} in ${counted(rows.length, 'row')}`;
    throw new UserError(
      `${name}: too few rows to train on. It has ${has}; the least is ${FEWEST_TEXTS}, and a few hundred do much better.`,
    );
  }
  const split = splitByText(data, SHARES, seed);
  if (learns === 'soft-labels') return split;
  if (task === 'classify' && labels.length === 1) {
    const oneClass = `${name}: it has only one class, ${listOfNames(labels)}`;
    if (learns !== 'emotions') throw new UserError(`${oneClass}. Training needs examples of at least two.`);
    warn(`${oneClass}, so the report cannot show what happens to the other emotions.`);
  }
  const constant = labels.filter((_, label) => task === 'regress' && new Set(knownValues(rows, label)).size === 1);
  if (constant.length > 0)
    throw new UserError(`${name}: every score in ${listOfNames(constant)} is the same, so there is nothing to learn.`);

  const isAbsent = (label: number) => (part: 'train' | 'dev' | 'test') =>
    !knownValues(split[part], label).some((value) => task === 'regress' || value === 1);
  const rare = labels.filter((_, label) => (['train', 'dev', 'test'] as const).some(isAbsent(label)));
  if (rare.length === 0) return split;
  const tooRare = `${name}: too few different texts for ${listOfNames(rare)} to both learn and test`;
  if (task === 'regress' || split.test.length === 0) throw new UserError(`${tooRare}. Add more rows.`);
  warn(`${tooRare}.`);
  return split;
}

/** Fails now, not after the training, and never mixes a model into a folder that has another manifest. */
async function prepareFolder(out: string): Promise<void> {
  try {
    await mkdir(out, { recursive: true });
    await access(out, constants.W_OK);
  } catch (error) {
    throw new UserError(`--out ${out} is not a folder that can be written to (${messageOf(error)}).`);
  }
  if (existsSync(join(out, 'manifest.json')) && !(await readdir(out)).some((file) => file.startsWith('weights-'))) {
    throw new UserError(`--out ${out} holds a manifest.json that is not a model's. Choose another folder.`);
  }
}

/** Trains on a user's file, writes the model, and tests it on texts that had no part in the training. */
export async function trainModel(
  data: Dataset & { name: string },
  options: TrainModelOptions,
): Promise<TrainingReport> {
  const { out, from, learns, baselines, warn, ...fit } = options;
  const checked = splitChecked(data, options);
  // A model's own heads are tuned on a fixed schedule, as a file of one emotion could never show when to stop.
  const split = learns === 'new-head' ? checked : { ...checked, train: [...checked.train, ...checked.dev], dev: [] };
  const sizes = { train: split.train.length, dev: split.dev.length, test: split.test.length };
  const given = data.labels.filter((_, label) => knownValues(data.rows, label).length > 0);
  await prepareFolder(out);
  warn(
    `Learning ${data.task === 'classify' ? 'the classes' : 'the scores'} ${listOfNames(given)} from ${counted(sizes.train, 'row')}, with ${sizes.dev} for development and ${sizes.test} to test.`,
  );

  const checkpoint = join(out, CHECKPOINT);
  if (existsSync(checkpoint)) warn('Found an interrupted run. It is resumed if its data and settings were the same.');
  let draft: ModelDraft;
  if (from && learns !== 'new-head') {
    draft = await (learns === 'emotions' ? tuneEmotions : distilModel)(from, split, { ...fit, checkpoint });
  } else {
    const start = from ?? (await lexiconOf(split.train, fit.recipe.embeddings));
    draft = withDefaultVadMap((await fitNetwork(split, { ...fit, start, checkpoint })).model, data);
  }
  const { network: _network, embeddings, ...settings } = fit.recipe;
  const origin = from ? { from: from.manifest.checksum } : { embeddings };
  const recipe = { ...settings, ...origin, seed: fit.seed, data: basename(data.name), rows: sizes };
  const model = await writeModel(out, {
    ...draft,
    manifest: { ...draft.manifest, name: basename(resolve(out)), recipe },
  });
  await rm(checkpoint, { force: true });

  const evaluate = learns === 'soft-labels' ? evaluateAgreement : evaluateModel;
  const report = await evaluate(model, { ...data, rows: split.test }, { modelDir: out, warn });
  if (!baselines) return { ...report, split: sizes };
  warn('The model is written. Fitting the baselines.');
  return {
    ...report,
    split: sizes,
    baselines: Object.fromEntries(BASELINES.map((name) => [name, runBaseline(name, checked, fit.seed)])),
  };
}
