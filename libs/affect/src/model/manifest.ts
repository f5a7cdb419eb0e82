import type { z } from 'zod';
import type { manifestSchema } from './manifest-schema.js';

export const FORMAT_VERSION = 1;

export type Manifest = z.infer<typeof manifestSchema>;
export type NetworkConfig = Manifest['network'];
export type Head = Manifest['heads'][number];
export type VadMapConfig = NonNullable<Manifest['vadMap']>;
export type TensorEntry = Manifest['tensors'][number];

export interface Weight {
  shape: number[];
  data: Float32Array;
}

export type Weights = Record<string, Weight>;

/** A model that has not been written yet, and so has no checksum. */
export interface ModelDraft {
  manifest: Omit<Manifest, 'formatVersion' | 'checksum' | 'tensors'>;
  /** One entry for each row of the embedding; spellings that share a row are separated by spaces. */
  vocabulary: string[];
  weights: Weights;
}

export interface Model extends ModelDraft {
  manifest: Manifest;
}

export function modelId({ name, checksum }: Manifest): string {
  return `${name}@${checksum.slice(0, 8)}`;
}
