import { z } from 'zod';

export const accessSettings = {
  host: z.string().min(1).default('127.0.0.1'),
  port: z.coerce.number().int().min(0).max(65_535).default(4100),
};
