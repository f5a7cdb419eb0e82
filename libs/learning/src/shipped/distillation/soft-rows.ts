import type { ModelDraft } from '#affect/model/manifest';
import type { Backend } from '#affect/network/backend';
import { type Answers, predictAnswers } from '../../training/predict.js';
import { RECIPE } from '../recipe.js';
import type { Row } from '../targets.js';

/** The transformer and the BiLSTM err in different ways, so their blend is a better teacher than either. */
export function blend(transformer: Answers, own: Answers): Answers {
  return Object.fromEntries(
    Object.entries(RECIPE.distillation.heads).map(([head, { share }]) => [
      head,
      own[head]!.map((value, label) => value + share * (transformer[head]![label]! - value)),
    ]),
  );
}

export function softRows(backend: Backend, model: ModelDraft, texts: string[], transformer: Answers[]): Row[] {
  const heads = Object.entries(RECIPE.distillation.heads);
  const emphasis = Object.fromEntries(heads.map(([name, head]) => [name, head.emphasis]));
  return predictAnswers(backend, model, texts).map((own, row) => ({
    text: texts[row]!,
    targets: blend(transformer[row]!, own),
    emphasis,
  }));
}
