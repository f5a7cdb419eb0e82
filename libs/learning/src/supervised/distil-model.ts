import { byHead, fromServed } from '#affect/model/heads';
import type { Head, ModelDraft } from '#affect/model/manifest';
import { Tokeniser } from '#affect/text/tokeniser';
import { predictAnswers } from '../training/predict.js';
import type { Example } from '../training/trainer.js';
import type { SplitDataset } from './dataset.js';
import { type FitOptions, trainOnSchedule } from './fit-network.js';

/** Teaches a model a teacher's answers, one target for each output. What the teacher left out is held where it is. */
export async function distilModel(
  model: ModelDraft,
  { train: rows }: SplitDataset,
  options: Omit<FitOptions, 'start'>,
): Promise<ModelDraft> {
  const { heads, network } = model.manifest;
  const tokeniser = new Tokeniser(model.vocabulary, network.maxTokens);
  const isWhole = rows.every(({ targets }) => targets.every(Number.isFinite));
  const present = isWhole
    ? []
    : predictAnswers(
        options.backend,
        model,
        rows.map(({ text }) => text),
      );
  const examples = rows.map(({ text, targets }, row): Example => {
    const given = byHead(heads, targets);
    const targetsOf = (head: Head): number[] =>
      given[head.name]!.map((value, label) =>
        Number.isNaN(value) ? present[row]![head.name]![label]! : fromServed(head, label, value),
      );
    return {
      ids: tokeniser.encode(text).ids,
      targets: Object.fromEntries(heads.map((head) => [head.name, targetsOf(head)])),
    };
  });
  return trainOnSchedule(model, examples, options);
}
