import { join } from 'node:path';
import type { Build } from '../build.js';
import { RECIPE } from '../recipe.js';
import { Stage } from '../stage.js';
import { askPython } from './ask-python.js';

/**
 * The labelled texts, each reworded many times by a masked language model (Jiao et al. 2020). They are the only
 * plentiful texts in the style of each corpus, and near twins show the student which word made the difference.
 */
export async function variations({ corpora, work, mayTrainOn }: Build): Promise<string[]> {
  const { base, copies } = RECIPE.variations;
  const texts = new Stage(corpora, copies, mayTrainOn, RECIPE.seed).rowsFor(0, 1).map(({ text }) => text);
  const lines = await askPython(join(work, 'variations'), { script: 'vary', subject: base, texts });
  const trimmed = lines.toString().trimEnd();
  return trimmed.split('\n').map((line) => (JSON.parse(line) as { text: string }).text);
}
