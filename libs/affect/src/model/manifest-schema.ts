import { z } from 'zod';
import { FORMAT_VERSION } from './manifest.js';

const size = z.number().int().positive();

const networkSchema = z.object({
  embeddingSize: size,
  hiddenSize: size,
  bidirectional: z.boolean(),
  /** Each direction is pooled on its own: its final state, or its maximum beside its attention-weighted mean. */
  pooling: z.enum(['last', 'max-attention']),
  maxTokens: size,
});

const headSchema = z.object({
  name: z.string().min(1),
  kind: z.enum(['single-label', 'multi-label', 'regression']),
  labels: z.array(z.string()).min(1),
  /** Multi-label only: for each label, the probability that is served as 0.5. */
  cuts: z.array(z.number().gt(0).lt(1)).optional(),
  /** Multi-label only: for each label, the value up to which it is served as 0. The rest is stretched to 0..1. */
  floors: z.array(z.number().min(0).lt(1)).optional(),
});

const vadMapSchema = z.object({
  /** The labels of the `intensity` head that span the grid. */
  inputs: z.array(z.string()).min(1),
  /** Grid points along each input. */
  levels: z.number().int().min(2),
  /** The mapping's share of valence, arousal and dominance; the direct head has the rest. */
  blend: z.array(z.number().min(0).max(1)).length(3),
});

const tensorEntrySchema = z.object({
  name: z.string(),
  shape: z.array(size),
  /** `int8-rows` is one float32 scale for each row, then one byte for each value. */
  encoding: z.enum(['float32', 'int8-rows']),
});

export const manifestSchema = z.object({
  formatVersion: z.literal(FORMAT_VERSION),
  name: z.string().min(1),
  /** SHA-256 of everything that decides a score. */
  checksum: z.string(),
  network: networkSchema,
  heads: z.array(headSchema).min(1),
  vadMap: vadMapSchema.optional(),
  /** How the model was made: settings, seed and data. */
  recipe: z.record(z.string(), z.unknown()),
  tensors: z.array(tensorEntrySchema),
});
