// Installs the dependencies when they are missing or older than the lock file, so that a fresh clone needs one command.
import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  // No dependency needs its install script, and onnxruntime-node's would download CUDA libraries.
  execFileSync('npm', ['ci', '--ignore-scripts', '--include=dev', '--loglevel=error'], { stdio: ['ignore', 2, 2] });
}
