import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { packagePath } from '#platform/package-path';

type Environment = Record<string, string | undefined>;

export interface ServerOptions {
  args?: string[];
  env?: Environment;
  /** By default a new folder, which `stop` removes and `kill` leaves for a restart. */
  dataDir?: string;
  cwd?: string;
}

export interface Server {
  url: string;
  dataDir: string;
  pid: number;
  /** The JSON that a GET of `path` answers; throws on any other status than 200. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- tests read answers without declaring them
  get<Answer = any>(path: string): Promise<Answer>;
  /** Any request, with a JSON body if one is given. */
  call(method: string, path: string, body?: unknown): Promise<{ status: number; body: unknown }>;
  stop(): Promise<void>;
  kill(): Promise<void>;
  stderr(): string;
}

export function spawnCli(args: string[], env: Environment = {}, cwd?: string): ChildProcessWithoutNullStreams {
  // The developer's own settings could point a test at a real server.
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('MOODWIRE_'));
  return spawn(process.execPath, [packagePath('dist/apps/cli/src/main.js'), ...args], {
    env: { ...Object.fromEntries(inherited), ...env },
    cwd,
  });
}

export async function runCli(
  args: string[],
  { input = '', env, cwd }: { input?: string | Uint8Array; env?: Environment; cwd?: string } = {},
): Promise<{ code: number | null; stdout: string; stderr: string }> {
  const child = spawnCli(args, env, cwd);
  child.stdin.on('error', () => undefined).end(input);
  const [stdout, stderr] = await Promise.all([buffer(child.stdout), buffer(child.stderr), once(child, 'close')]);
  return { code: child.exitCode, stdout: stdout.toString(), stderr: stderr.toString() };
}

/** Starts the built `moodwire serve` on a free port, and resolves when it listens. */
export async function startServer({ args = [], env, dataDir, cwd }: ServerOptions = {}): Promise<Server> {
  const folder = dataDir ?? mkdtempSync(join(tmpdir(), 'moodwire-'));
  const child = spawnCli(['serve', '--port', '0', '--data', folder, ...args], env, cwd);
  const exited = once(child, 'close');
  let stderr = '';
  const url = await new Promise<string>((resolve, reject) => {
    child.stderr.on('data', (chunk: Buffer) => {
      stderr += chunk.toString();
      const listening = /"url":"([^"]+)".*"msg":"listening"/.exec(stderr);
      if (listening) resolve(listening[1]!);
    });
    void exited.then(() => reject(new Error(`The server did not start:\n${stderr}`)));
  });
  const end = async (signal: NodeJS.Signals): Promise<void> => {
    child.kill(signal);
    await exited;
  };
  return {
    url,
    dataDir: folder,
    pid: child.pid!,
    stderr: () => stderr,
    kill: () => end('SIGKILL'),
    async stop() {
      await end('SIGTERM');
      if (!dataDir) rmSync(folder, { recursive: true, force: true });
    },
    async call(method, path, body) {
      const headers = body === undefined ? undefined : { 'content-type': 'application/json' };
      const response = await fetch(url + path, { method, headers, body: JSON.stringify(body) });
      return { status: response.status, body: await response.json().catch(() => undefined) };
    },
    async get<Answer>(path: string) {
      const response = await fetch(url + path);
      if (response.status !== 200) throw new Error(`GET ${path}: ${response.status} ${await response.text()}`);
      return (await response.json()) as Answer;
    },
  };
}
