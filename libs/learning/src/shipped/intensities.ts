import type { ModelDraft } from '#affect/model/manifest';
import type { Backend } from '#affect/network/backend';
import { Tokeniser } from '#affect/text/tokeniser';
import { BASIC_EMOTIONS } from '#contracts/emotions';
import { INTENSITY_EMOTIONS } from '../corpora/semeval2018.js';
import { Random } from '../training/random.js';
import { type Example, train } from '../training/trainer.js';
import { RECIPE } from './recipe.js';
import type { Stage } from './stage.js';
import type { Row } from './targets.js';

/** Where each served intensity lies among EI-reg's; -1 for disgust and surprise, which keep their weights. */
const COLUMNS = BASIC_EMOTIONS.map((emotion) => INTENSITY_EMOTIONS.findIndex((other) => other === emotion));

/**
 * In tuning, intensities guessed from an emotion's presence far outnumber rated ones, and the head learns mostly
 * presence. This fits it to the ratings, with just enough guesses to stay low where an emotion is absent.
 */
export async function refitIntensities(backend: Backend, model: ModelDraft, stage: Stage): Promise<ModelDraft> {
  const { seed, intensities } = RECIPE;
  const tokeniser = new Tokeniser(model.vocabulary, model.manifest.network.maxTokens);
  const exampleOf = ({ text, targets }: Row, weight: number): Example => ({
    ids: tokeniser.encode(text).ids,
    targets: { intensity: COLUMNS.map((column) => targets['ei-reg']![column] ?? NaN) },
    weight,
  });
  const known = stage.rows.filter(({ targets }) => targets['ei-reg']);
  const rated = new Set(stage.rowsOf('semeval2018'));
  const guesses = new Random(seed).shuffled(known.filter((row) => !rated.has(row))).slice(0, intensities.guesses.count);
  const examples = [
    ...known.filter((row) => rated.has(row)).map((row) => exampleOf(row, 1)),
    ...guesses.map((row) => exampleOf(row, intensities.guesses.weight)),
  ];
  return (await train(model, examples, { ...intensities.options, backend, seed, freezeEncoder: true })).model;
}
