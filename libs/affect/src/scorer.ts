import type { Score } from '#contracts/score';
import { modelId } from './model/manifest.js';
import { type EngineOptions, type Item, loadModel, Runner, type RunnerInfo } from './pool/runner.js';
import { checkEmotionHeads, readScoreRow } from './pool/score-rows.js';

export interface Scorer {
  /** Scores in the order of the items. Calls may overlap: small ones are joined, and a large one uses every worker. */
  score(items: readonly Item[]): Promise<Score[]>;
  /** Kept current: it changes when a GPU is found or lost. */
  readonly info: RunnerInfo;
  close(): Promise<void>;
}

export async function openScorer(options: EngineOptions = {}): Promise<Scorer> {
  const model = await loadModel(options);
  checkEmotionHeads(model.manifest);
  const id = modelId(model.manifest);
  const runner = await Runner.open(model, 'scores', (rows, index) => readScoreRow(rows, index, id), options);
  return { info: runner.info, score: (items) => runner.run(items), close: () => runner.close() };
}
