import * as runtime from 'moodwire-onnxruntime';
import { openOnnxEngine } from '#affect/engines/onnx/onnx-engine';
import { loadModel } from '#affect/pool/runner';
import { openScorer } from '#affect/scorer';
import { againstPytorch, timeScorer } from './engine-timing.js';
import { type BenchContext, type Measurement, throughput } from './measurement.js';
import { measureVader } from './peers/peers.js';
import { timePlainBuild } from './plain-build.js';

export async function run({ tweets, peerPostsPerSecond }: BenchContext): Promise<Measurement[]> {
  const model = await loadModel({});
  const engine = await openOnnxEngine(runtime, model);
  const measurements = await againstPytorch(engine, model, tweets, { device: 'cpu', postsPerCall: 2048, overlap: 1 });
  const peer = await peerPostsPerSecond();
  for (const name of ['cpu', 'tensorflow'] as const) {
    const timing = await timeScorer(await openScorer({ engine: name }), tweets);
    measurements.push(...throughput(`text to score, --engine ${name}`, timing, peer));
  }
  const vader = await measureVader(tweets);
  return [
    ...measurements,
    ...throughput('the plain build', await timePlainBuild(model, tweets), peer),
    { name: 'VADER', value: vader.postsPerSecond, unit: 'posts/s' },
    { name: 'VADER, against the peer', value: vader.postsPerSecond / peer, unit: 'times' },
    { name: 'VADER, CPU', value: vader.cpuMicrosecondsPerPost, unit: 'µs/post' },
  ];
}
