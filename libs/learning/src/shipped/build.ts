import { existsSync } from 'node:fs';
import { type Backend, loadBackend } from '#affect/network/backend';
import { packagePath } from '#platform/package-path';
import { UserError } from '#platform/user-error';
import type { Progress } from '../training/trainer.js';
import { type TrainingFilter, trainingFilter } from './held-out.js';

export interface BuildOptions {
  corpora: string;
  /** Holds checkpoints, the pre-trained model and the teacher. */
  work: string;
  say: (line: string) => void;
  onProgress: (progress: Progress) => void;
}

/** What every step of the recipe works with. */
export interface Build extends BuildOptions {
  backend: Backend;
  mayTrainOn: TrainingFilter;
}

export async function startBuild(options: BuildOptions): Promise<Build> {
  if (!existsSync(packagePath('teacher'))) throw new UserError('build-model needs a checkout of the repository.');
  return { ...options, mayTrainOn: trainingFilter(options.corpora), backend: await loadBackend() };
}
