import { z } from 'zod';
import { listOf } from './value-types.js';

export const clusterSettings = {
  kafka: listOf(z.string()).optional(),
  clickhouse: z.url({ protocol: /^https?$/ }).optional(),
};
