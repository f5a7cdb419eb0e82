import type { Manifest } from './model/manifest.js';

/** A model of a user's own classes or scores has one head. Any other gives emotions, intensities and VAD. */
export function isOwnModel({ heads }: Pick<Manifest, 'heads'>): boolean {
  return heads.length === 1;
}
