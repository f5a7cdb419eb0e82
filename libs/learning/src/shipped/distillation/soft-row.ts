import type { Answers } from '../../training/predict.js';
import { RECIPE } from '../recipe.js';
import type { Row } from '../targets.js';

export function softRow(text: string, answers: Answers): Row {
  return { text, targets: answers, emphasis: RECIPE.distillation.emphasis };
}
