import { fork } from 'node:child_process';
import { existsSync } from 'node:fs';
import { packagePath } from '#platform/package-path';
import type { Model } from '../../model/manifest.js';
import type { EngineInfo } from '../engine.js';
import type { Sequences } from '../sequences.js';

export type GpuTask = { model: Model; allowSoftware: boolean } | { sequences: Sequences };
export type GpuAnswer = { id: number; result: EngineInfo | Float32Array } | { fault: string };

/** Linux shows its cards as device files, which spares a machine without any the cost of starting WebGPU. */
export function mayHaveCard(): boolean {
  return process.platform !== 'linux' || ['/dev/dri', '/dev/nvidiactl', '/dev/dxg'].some((path) => existsSync(path));
}

/**
 * The GPU engine in a process of its own, so that a fault in the card's driver cannot take the server with it, and so
 * that Dawn's polling and logging stay out of ours. After its first fault, every call is refused.
 */
export class GpuProcess {
  private readonly child = fork(packagePath('dist/libs/affect/src/engines/gpu/gpu-main.js'), {
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    execArgv: [],
    env: process.env,
  });
  private readonly ended: Promise<void>;
  private readonly pending = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
  private nextId = 0;
  private fault?: Error;

  constructor(private readonly onFault: (fault: Error) => void = () => undefined) {
    this.child.on('message', (answer: GpuAnswer) => {
      if (this.fault) return;
      if ('fault' in answer) return this.fail(new Error(answer.fault));
      this.pending.get(answer.id)?.resolve(answer.result);
      this.pending.delete(answer.id);
      this.holdEventLoop(this.pending.size > 0);
    });
    this.child.on('error', (error) => this.fail(error));
    this.ended = new Promise((resolve) => {
      this.child.on('close', (code, signal) => resolve(this.fail(new Error(`its process ended (${signal ?? code})`))));
    });
  }

  open(model: Model, allowSoftware: boolean): Promise<EngineInfo> {
    return this.ask({ model, allowSoftware });
  }

  run(sequences: Sequences): Promise<Float32Array> {
    return this.ask({ sequences });
  }

  close(): Promise<void> {
    this.fail(new Error('it is closed'));
    return this.ended;
  }

  private ask<Result>(task: GpuTask): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.fault) return reject(this.fault);
      const id = this.nextId++;
      this.pending.set(id, { resolve, reject });
      this.holdEventLoop(true);
      this.child.send({ id, ...task });
    });
  }

  private fail(error: Error): void {
    if (this.fault) return;
    this.fault = error;
    this.onFault(error);
    for (const { reject } of this.pending.values()) reject(error);
    this.holdEventLoop(true);
    this.child.kill('SIGKILL');
  }

  /** Like an idle worker thread, an idle GPU does not keep the program running. */
  private holdEventLoop(holds: boolean): void {
    for (const handle of [this.child, this.child.channel]) handle?.[holds ? 'ref' : 'unref']();
  }
}
