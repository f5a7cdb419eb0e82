import { GpuProcess } from '#affect/engines/gpu/gpu-process';
import { loadModel } from '#affect/pool/runner';
import { openScorer } from '#affect/scorer';
import { canTestGpu, expectLike, gpuEnvironment, POSTS, runScript, watching } from './support/engines.js';
import { runCli } from './support/server.js';

const when = (condition) => (condition ? it : it.skip);

beforeAll(() => Object.assign(process.env, gpuEnvironment));

when(process.platform === 'linux')('is an error to ask for a GPU that is not there', async () => {
  const { code, stdout, stderr } = await runCli(['score', '--engine', 'gpu', '--say', 'hello'], {
    env: { VK_ICD_FILENAMES: '/dev/null' },
  });
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
  expect(stderr).toMatch(/^.*The GPU engine cannot start: WebGPU found no card.*\n$/);
});

when(gpuEnvironment)('takes a software card only when asked for the GPU by name', async () => {
  const gpu = new GpuProcess();
  await expect(gpu.open(await loadModel({}), false)).rejects.toThrow('only a software card');
  await gpu.close();
});

when(canTestGpu)('moves to the CPU, with nothing lost, when the GPU goes in the middle of a run', () =>
  watching('child_process', async (children) => {
    const warnings = [];
    const scorer = await openScorer({ engine: 'gpu', threads: 1, warn: (message) => warnings.push(message) });
    const onGpu = await scorer.score(POSTS);
    expect(scorer.info.engine).toBe('gpu');

    // The card's process dies just after it has been handed a batch.
    const [child] = children;
    const send = child.send.bind(child);
    child.send = (task) => send(task, () => child.kill('SIGKILL'));
    const calls = await Promise.all(Array.from({ length: 12 }, () => scorer.score(POSTS)));
    await scorer.close();

    for (const scores of calls) expectLike(scores, onGpu);
    expect(scorer.info.engine).toBe('cpu');
    expect(warnings).toEqual([expect.stringMatching(/GPU .* was lost/)]);
  }),
);

when(canTestGpu)('rejects a run on a lost device, where WebGPU alone would answer zeros', async () => {
  const script = `
    import { openCard } from '#affect/engines/gpu/gpu-device';
    import { openGpuEngine } from '#affect/engines/gpu/gpu-engine';
    import { packSequences } from '#affect/engines/sequences';
    import { loadModel } from '#affect/pool/runner';
    const card = await openCard({ allowSoftware: true });
    const engine = await openGpuEngine(card, await loadModel({}));
    const run = () => engine.run(packSequences([[40, 41]])).then(() => 'answered', () => 'rejected');
    const during = run();
    card.device.destroy();
    console.log(await during, await run());
    process.exit();`;
  expect(await runScript(script)).toBe('rejected rejected\n');
});
