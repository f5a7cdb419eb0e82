import type { Engine } from '#affect/engines/engine';
import { packSequences } from '#affect/engines/sequences';
import type { Model } from '#affect/model/manifest';
import type { Scorer } from '#affect/scorer';
import { Tokeniser } from '#affect/text/tokeniser';
import type { Measurement, Timing } from './measurement.js';
import { measureBilstm } from './peers/peers.js';

const SECONDS = 10;

function chunksOf<Item>(items: readonly Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
}

/** Goes round the chunks with `overlap` calls under way, after one call to warm up. `run` returns its count of posts. */
export async function timeCalls<Chunk>(
  chunks: Chunk[],
  overlap: number,
  run: (chunk: Chunk) => Promise<number>,
): Promise<Timing> {
  await Promise.all(chunks.slice(0, overlap).map(run));
  const [startedAt, cpuAtStart] = [performance.now(), process.cpuUsage()];
  const elapsed = (): number => (performance.now() - startedAt) / 1000;
  let [posts, next] = [0, overlap];
  const loop = async (): Promise<void> => {
    while (elapsed() < SECONDS) {
      const done = await run(chunks[next++ % chunks.length]!);
      posts += done;
    }
  };
  await Promise.all(Array.from({ length: overlap }, loop));
  const { user, system } = process.cpuUsage(cpuAtStart);
  return { posts, seconds: elapsed(), cpuSeconds: (user + system) / 1e6 };
}

/** Text to scores through the worker threads. Closes the scorer. */
export async function timeScorer(scorer: Scorer, tweets: string[]): Promise<Timing> {
  const items = tweets.map((text) => ({ text }));
  try {
    return await timeCalls(chunksOf(items, 4096), 4, async (chunk) => (await scorer.score(chunk)).length);
  } finally {
    await scorer.close();
  }
}

/** Token ids in and logits out, beside the same network in PyTorch on the same tweets. */
export async function againstPytorch(
  engine: Engine,
  model: Model,
  tweets: string[],
  { device, postsPerCall, overlap }: { device: 'cpu' | 'cuda'; postsPerCall: number; overlap: number },
): Promise<Measurement[]> {
  const tokeniser = new Tokeniser(model.vocabulary, model.manifest.network.maxTokens);
  const lists = tweets.map((text) => tokeniser.encode(text).ids).filter((ids) => ids.length > 0);
  const { posts, seconds } = await timeCalls(chunksOf(lists, postsPerCall).map(packSequences), overlap, (chunk) =>
    engine.run(chunk).then(() => chunk.starts.length - 1),
  );
  const ours = { name: `ids to logits on ${engine.info.device}`, value: posts / seconds, unit: 'posts/s' };
  // One pass of a processor over all the tweets would outlast the peer's time.
  const peerLists = device === 'cpu' ? lists.slice(0, 4096) : lists;
  const { postsPerSecond, precision, batchSize } = await measureBilstm(model, peerLists, device, SECONDS);
  return [
    ours,
    { name: `PyTorch on ${device}, ${precision}, batches of ${batchSize}`, value: postsPerSecond, unit: 'posts/s' },
    { name: 'ids to logits, against PyTorch', value: posts / seconds / postsPerSecond, unit: 'times' },
  ];
}
