import { headOffsets, outputSize } from '#affect/model/heads';
import type { ModelDraft } from '#affect/model/manifest';
import type { Backend } from '#affect/network/backend';
import { Tokeniser } from '#affect/text/tokeniser';
import { train } from '../training/trainer.js';
import { RECIPE } from './recipe.js';
import type { Stage } from './stage.js';
import { RATED_COLUMNS } from './targets.js';

/**
 * Intensities guessed from an emotion's presence far outnumber rated ones, so a head that learns both learns mostly
 * presence. This fits EI-reg's head to the ratings alone.
 */
export async function refitToRatings(backend: Backend, model: ModelDraft, stage: Stage): Promise<ModelDraft> {
  const { seed, intensities } = RECIPE;
  const tokeniser = new Tokeniser(model.vocabulary, model.manifest.network.maxTokens);
  const examples = stage
    .rowsOf('semeval2018')
    .filter(({ targets }) => targets['ei-reg'])
    .map(({ text, targets }) => ({ ids: tokeniser.encode(text).ids, targets: { 'ei-reg': targets['ei-reg']! } }));
  return (await train(model, examples, { ...intensities.options, backend, seed, freezeEncoder: true })).model;
}

/** Serves EI-reg's head as the intensities of its four emotions. Disgust and surprise keep those that follow presence. */
export function withRatedIntensities(model: ModelDraft): ModelDraft {
  const { heads } = model.manifest;
  const [served, rated] = ['intensity', 'ei-reg'].map(
    (name) => headOffsets(heads)[heads.findIndex((head) => head.name === name)]!,
  ) as [number, number];
  const width = outputSize(heads);
  const weights = { ...model.weights };
  for (const name of ['output/kernel', 'output/bias']) {
    const { shape, data } = weights[name]!;
    const copy = (value: number, at: number): number => {
      const column = RATED_COLUMNS[(at % width) - served] ?? -1;
      return column < 0 ? value : data[at - (at % width) + rated + column]!;
    };
    weights[name] = { shape, data: data.map(copy) };
  }
  return { ...model, weights };
}
