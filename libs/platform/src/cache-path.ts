import { homedir } from 'node:os';
import { join } from 'node:path';

/** A path in the user's cache, for large optional things that should outlive an upgrade. */
export function cachePath(...parts: string[]): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'moodwire', ...parts);
}
