import type { Head, ModelDraft } from '#affect/model/manifest';
import type { Backend } from '#affect/network/backend';
import { Tokeniser } from '#affect/text/tokeniser';
import { buildVocabulary } from '#affect/text/vocabulary';
import { mean, standardDeviation } from '../metrics/statistics.js';
import { createModel, rescaleHead, withHeads, type WordVectors } from '../training/create-model.js';
import { GLOVE_SIZE, loadGlove } from '../training/glove.js';
import { balancedClassWeights } from '../training/loss.js';
import { predictLogits } from '../training/predict.js';
import { type Example, train, type Trained, type TrainOptions } from '../training/trainer.js';
import { knownValues, type Problem, type Row, type SplitDataset } from './dataset.js';
import type { Recipe } from './recipe.js';
import { merit, type Predictions, type Report, reportOn } from './report.js';

/** With GloVe, a model also knows this many common words that its training texts may lack. */
const COMMON_WORDS = 30_000;
/** An epoch of a tiny file is a few steps, too few to judge by, so it passes over the rows several times. */
const FEWEST_ROWS_AN_EPOCH = 600;
const PATIENCE_IN_ROWS = 6000;

export interface Lexicon {
  vocabulary: string[];
  vectors?: WordVectors;
}

export interface FitOptions extends Pick<TrainOptions, 'backend' | 'seed' | 'checkpoint' | 'onProgress' | 'onEpoch'> {
  recipe: Recipe;
  /** A model whose encoder is kept, or the words of a new one. */
  start: ModelDraft | Lexicon;
}

export async function lexiconOf(rows: readonly Row[], embeddings: Recipe['embeddings']): Promise<Lexicon> {
  const seen = buildVocabulary(rows.map(({ text }) => text));
  if (embeddings === 'random') return { vocabulary: seen };
  const vectors = await loadGlove(seen, COMMON_WORDS);
  const common = [...vectors.keys()].filter((word) => /^[a-z]+$/.test(word));
  return { vocabulary: [...new Set([...seen, ...common])], vectors };
}

function headFor({ task, labels }: Problem): Head {
  return task === 'classify'
    ? { name: 'label', kind: 'single-label', labels }
    : { name: 'scores', kind: 'regression', labels };
}

function startingModel(head: Head, { start, recipe, seed }: FitOptions): ModelDraft {
  // Passing through a model without heads makes sure that the new head starts at random.
  if ('manifest' in start) return withHeads(withHeads(start, [], seed), [head], seed);
  const network = { ...recipe.network, embeddingSize: GLOVE_SIZE };
  return createModel({ name: 'own', network, heads: [head], seed, ...start });
}

function byRow(logits: Float32Array, width: number): Predictions {
  return Array.from({ length: logits.length / width }, (_, row) => logits.subarray(row * width, (row + 1) * width));
}

/** Trains with early stopping on the development rows. Scores are learnt standardised, and answered in their own units. */
export async function fitNetwork(data: SplitDataset, options: FitOptions): Promise<Trained> {
  const { recipe, start: _start, ...run } = options;
  const { task, labels } = data;
  const head = headFor(data);
  const model = startingModel(head, options);
  const tokeniser = new Tokeniser(model.vocabulary, model.manifest.network.maxTokens);

  const columns = labels.map((_, label) => knownValues(data.train, label));
  const centres = columns.map((values) => (task === 'regress' ? mean(values) : 0));
  const spreads = columns.map((values) => (task === 'regress' && standardDeviation(values)) || 1);
  const standardised = ({ text, targets }: Row): Row => ({
    text,
    targets: targets.map((value, label) => (value - centres[label]!) / spreads[label]!),
  });
  const exampleOf = ({ text, targets }: Row): Example => ({
    ids: tokeniser.encode(text).ids,
    targets: { [head.name]: targets },
  });
  const examples = data.train.map(standardised).map(exampleOf);
  const dev = data.dev.map(standardised);
  const passes = Math.ceil(FEWEST_ROWS_AN_EPOCH / examples.length);

  const trained = await train(model, Array.from({ length: passes }, () => examples).flat(), {
    ...run,
    epochs: recipe.epochs,
    batchSize: recipe.batchSize,
    learningRate: recipe.learningRate,
    embeddingLearningRate: recipe.learningRate * recipe.embeddingPace,
    dropout: recipe.dropout,
    freezeEncoder: recipe.tune === 'head',
    classWeights:
      task === 'classify' && recipe.weightedLoss ? { [head.name]: balancedClassWeights(examples, head.name) } : {},
    validation: {
      examples: dev.map(exampleOf),
      patience: recipe.patience ?? Math.min(5, Math.max(2, Math.ceil(PATIENCE_IN_ROWS / examples.length))),
      score: (logits) => merit(reportOn(data, dev, byRow(logits, labels.length))),
    },
  });
  return { ...trained, model: rescaleHead(trained.model, head.name, centres, spreads) };
}

/** Trains a model's own heads onward for all of the recipe's epochs, at a falling rate. */
export async function trainOnSchedule(
  model: ModelDraft,
  examples: readonly Example[],
  { recipe, ...run }: Omit<FitOptions, 'start'>,
): Promise<ModelDraft> {
  const { epochs, batchSize, learningRate, dropout } = recipe;
  const options = {
    ...run,
    epochs,
    batchSize,
    learningRate,
    dropout,
    decay: true,
    freezeEncoder: recipe.tune === 'head',
  };
  return (await train(model, examples, options)).model;
}

/** How a model from `fitNetwork` does on some rows. */
export function testNetwork(backend: Backend, model: ModelDraft, problem: Problem, rows: readonly Row[]): Report {
  const tokeniser = new Tokeniser(model.vocabulary, model.manifest.network.maxTokens);
  const logits = predictLogits(
    backend,
    model,
    rows.map(({ text }) => tokeniser.encode(text).ids),
  );
  return reportOn(problem, rows, byRow(logits, problem.labels.length));
}
