import { z } from 'zod';
import { flag, listOf } from './value-types.js';

export const sourceSettings = {
  demo: flag.default(false),
  source: listOf(z.string()).default([]),
};
