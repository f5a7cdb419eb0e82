import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { until } from './until.js';

const STARTUP_PATIENCE_MS = 600_000;

/** A server that a test depends on, which can die and come back on the same port and data. */
export interface Service {
  folder: string;
  pid(): number;
  kill(): Promise<void>;
  start(): Promise<void>;
  /** Ends it and removes its data. */
  remove(): Promise<void>;
}

interface ServiceOptions {
  command: (folder: string) => [string, ...string[]];
  env?: Record<string, string>;
  /** Rejects until the server is up. */
  answers: () => Promise<unknown>;
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

export async function startService({ command, env, answers }: ServiceOptions): Promise<Service> {
  const folder = mkdtempSync(join(tmpdir(), 'moodwire-service-'));
  const [program, ...args] = command(folder);
  let child: ChildProcess;
  let exited: Promise<unknown>;

  const service: Service = {
    folder,
    pid: () => child.pid!,
    async start() {
      child = spawn(program, args, { env: { ...process.env, ...env }, stdio: ['ignore', 'ignore', 'pipe'] });
      exited = once(child, 'exit');
      let stderr = '';
      child.stderr!.on('data', (chunk: Buffer) => (stderr = (stderr + chunk.toString()).slice(-4000)));
      const hasExited = (): boolean => child.exitCode !== null || child.signalCode !== null;
      await until(async () => hasExited() || (await answers()), STARTUP_PATIENCE_MS);
      if (hasExited()) throw new Error(`${args[0]} did not start:\n${stderr}`);
    },
    async kill() {
      child.kill('SIGKILL');
      await exited;
    },
    async remove() {
      await service.kill();
      rmSync(folder, { recursive: true, force: true });
    },
  };
  await service.start().catch(async (error: unknown) => {
    await service.remove();
    throw error;
  });
  return service;
}
