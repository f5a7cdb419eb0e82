import type { Sequences } from './sequences.js';

export interface EngineInfo {
  engine: 'cpu' | 'gpu' | 'tensorflow';
  device: string;
}

/** Runs a model's network. */
export interface Engine {
  info: EngineInfo;
  /** Whether each worker thread may open one of its own. */
  threadSafe: boolean;
  /** Token ids in, logits out: [sequences, outputs]. The row of an empty sequence is zeros. */
  run(sequences: Sequences): Promise<Float32Array>;
}
