import { headOffsets, outputSize } from './model/heads.js';
import type { Manifest } from './model/manifest.js';
import { type EngineOptions, loadModel, Runner, type RunnerInfo } from './pool/runner.js';

/** Runs any model, whatever its heads, on every text: there is no language gate. */
export interface Predictor {
  readonly manifest: Manifest;
  readonly info: RunnerInfo;
  /** By head name, one row of logits for each text. `activate` turns a row into the head's values. */
  predict(texts: readonly string[]): Promise<Record<string, Float32Array[]>>;
  close(): Promise<void>;
}

export async function openPredictor(options: EngineOptions = {}): Promise<Predictor> {
  const model = await loadModel(options);
  const { manifest } = model;
  const offsets = headOffsets(manifest.heads);
  const outputs = outputSize(manifest.heads);
  const decode = (rows: Float32Array, index: number): Float32Array[] =>
    manifest.heads.map(({ labels }, head) => {
      const start = index * outputs + offsets[head]!;
      return rows.subarray(start, start + labels.length);
    });
  const runner = await Runner.open(model, 'predictions', decode, options);
  return {
    manifest,
    info: runner.info,
    async predict(texts) {
      const results = await runner.run(texts.map((text) => ({ text })));
      return Object.fromEntries(manifest.heads.map(({ name }, head) => [name, results.map((heads) => heads[head]!)]));
    },
    close: () => runner.close(),
  };
}
