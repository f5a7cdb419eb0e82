import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { cachePath } from '#platform/cache-path';
import { UserError } from '#platform/user-error';

const ENVIRONMENT = cachePath('peers');
const PYTHON = join(ENVIRONMENT, 'bin/python');
const execute = promisify(execFile);

/** Runs a script with the `requirements.txt` beside it installed, and gives what it prints. Its errors and progress show. */
export async function runPython(script: string, args: readonly (string | number)[]): Promise<string> {
  if (!existsSync(PYTHON)) {
    console.error(`Installing PyTorch in ${ENVIRONMENT}, which takes some minutes.`);
    await execute('python3', ['-m', 'venv', ENVIRONMENT]);
  }
  // Quick when all is there, and completes an install that was interrupted.
  await execute(PYTHON, ['-m', 'pip', 'install', '--quiet', '-r', join(dirname(script), 'requirements.txt')]);
  const child = spawn(PYTHON, ['-B', script, ...args.map(String)], { stdio: ['ignore', 'pipe', 'inherit'] });
  const [printed, [status]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
  if (status !== 0) throw new UserError(`${script} failed.`);
  return printed;
}
