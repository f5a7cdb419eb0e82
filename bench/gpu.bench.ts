import { openCard } from '#affect/engines/gpu/gpu-device';
import { openGpuEngine } from '#affect/engines/gpu/gpu-engine';
import { loadModel } from '#affect/pool/runner';
import { openScorer } from '#affect/scorer';
import { againstPytorch, timeScorer } from './engine-timing.js';
import type { BenchContext, Measurement } from './measurement.js';

/** Needs an NVIDIA card, for the peer's cuDNN. A software card is refused: its speed says nothing. */
export async function run({ tweets }: BenchContext): Promise<Measurement[]> {
  const model = await loadModel({});
  const card = await openCard({ allowSoftware: false });
  const engine = await openGpuEngine(card, model);
  const measurements = await againstPytorch(engine, model, tweets, { device: 'cuda', postsPerCall: 8192, overlap: 3 });
  card.device.destroy();
  for (const name of ['gpu', 'cpu'] as const) {
    const scorer = await openScorer({ engine: name });
    const { posts, seconds } = await timeScorer(scorer, tweets);
    if (scorer.info.engine !== name) throw new Error(`The ${name} engine gave way to ${scorer.info.engine}.`);
    measurements.push({ name: `text to score, all cores, --engine ${name}`, value: posts / seconds, unit: 'posts/s' });
  }
  return measurements;
}
