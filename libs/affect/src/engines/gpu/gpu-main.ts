// The entry point of the GPU's process. It answers the tasks of GpuProcess, which ends it at the first fault.
import { messageOf } from '#platform/user-error';
import type { Engine, EngineInfo } from '../engine.js';
import type { GpuAnswer, GpuTask } from './gpu-process.js';

let engine: Engine;

const answer = (message: GpuAnswer): void => void process.send!(message);

async function perform(task: GpuTask): Promise<EngineInfo | Float32Array> {
  if ('sequences' in task) return engine.run(task.sequences);
  // Imported here, so that a missing `webgpu` package is reported like any other fault.
  const { openCard } = await import('./gpu-device.js');
  const { openGpuEngine } = await import('./gpu-engine.js');
  const card = await openCard(task);
  void card.device.lost.then(({ message }) => answer({ fault: message }));
  engine = await openGpuEngine(card, task.model);
  return engine.info;
}

process.on('message', (task: GpuTask & { id: number }) => {
  perform(task).then(
    (result) => answer({ id: task.id, result }),
    (error: unknown) => answer({ fault: messageOf(error) }),
  );
});
process.on('disconnect', () => process.exit());
// Ctrl-C reaches the whole process group, and the parent still has posts to finish.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => undefined);
