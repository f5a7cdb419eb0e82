import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { availableParallelism, homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { outputSize } from '#affect/model/heads';
import type { Model } from '#affect/model/manifest';
import { packagePath } from '#platform/package-path';

export interface PeerSpeed {
  postsPerSecond: number;
  cpuMicrosecondsPerPost: number;
  precision: string;
}

const ENVIRONMENT = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'moodwire/peers');
const PYTHON = join(ENVIRONMENT, 'bin/python');
const execute = promisify(execFile);

async function prepareEnvironment(): Promise<void> {
  if (!existsSync(PYTHON)) {
    console.error(`Installing PyTorch in ${ENVIRONMENT}, which takes some minutes.`);
    await execute('python3', ['-m', 'venv', ENVIRONMENT]);
  }
  // Quick when all is there, and completes an install that was interrupted.
  await execute(PYTHON, ['-m', 'pip', 'install', '--quiet', '-r', packagePath('bench/peers/requirements.txt')]);
}

async function runPeer<Speed>(script: string, input: string, args: (string | number)[]): Promise<Speed> {
  await prepareEnvironment();
  const folder = await mkdtemp(join(tmpdir(), 'moodwire-peer-'));
  try {
    const file = join(folder, 'input');
    await writeFile(file, input);
    const { stdout } = await execute(PYTHON, ['-B', packagePath('bench/peers', script), file, ...args.map(String)]);
    return JSON.parse(stdout) as Speed;
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** Text to probabilities on all cores, at the fastest precision. */
export function measureRoberta(tweets: string[], seconds = 25): Promise<PeerSpeed> {
  const lines = tweets.map((text) => JSON.stringify({ text })).join('\n');
  return runPeer('roberta.py', lines, [availableParallelism(), seconds]);
}

/** Token ids to logits, on one core or on a CUDA card, at the fastest precision and batch size. */
export function measureBilstm(
  { manifest: { network, heads }, vocabulary }: Model,
  sequences: number[][],
  device: 'cpu' | 'cuda',
  seconds: number,
): Promise<PeerSpeed & { batchSize: number }> {
  const shape = {
    vocabulary: vocabulary.length,
    embedding: network.embeddingSize,
    hidden: network.hiddenSize,
    outputs: outputSize(heads),
  };
  return runPeer('bilstm.py', JSON.stringify({ shape, sequences }), [device, seconds]);
}
