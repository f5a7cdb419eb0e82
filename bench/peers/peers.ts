import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { outputSize } from '#affect/model/heads';
import type { Model } from '#affect/model/manifest';
import { runPython } from '#learning/python';
import { packagePath } from '#platform/package-path';

interface PeerSpeed {
  postsPerSecond: number;
  cpuMicrosecondsPerPost: number;
}

async function runPeer<Speed>(script: string, input: unknown, args: (string | number)[]): Promise<Speed> {
  const folder = await mkdtemp(join(tmpdir(), 'moodwire-peer-'));
  try {
    const file = join(folder, 'input.json');
    await writeFile(file, JSON.stringify(input));
    return JSON.parse(await runPython(packagePath('bench/peers', script), [file, ...args])) as Speed;
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** Text to its lexicon's scores, with a process on each core. */
export function measureVader(tweets: string[], seconds = 10): Promise<PeerSpeed> {
  return runPeer('vader.py', tweets, [availableParallelism(), seconds]);
}

/** Text to probabilities on all cores, at the fastest precision. */
export function measureRoberta(tweets: string[], seconds = 25): Promise<PeerSpeed & { precision: string }> {
  return runPeer('roberta.py', tweets, [availableParallelism(), seconds]);
}

/** Token ids to logits, on one core or on a CUDA card, at the fastest precision and batch size. */
export function measureBilstm(
  { manifest: { network, heads }, vocabulary }: Model,
  sequences: number[][],
  device: 'cpu' | 'cuda',
  seconds: number,
): Promise<PeerSpeed & { precision: string; batchSize: number }> {
  const shape = {
    vocabulary: vocabulary.length,
    embedding: network.embeddingSize,
    hidden: network.hiddenSize,
    outputs: outputSize(heads),
  };
  return runPeer('bilstm.py', { shape, sequences }, [device, seconds]);
}
