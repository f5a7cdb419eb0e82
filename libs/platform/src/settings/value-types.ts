import { z } from 'zod';

// A setting arrives as text from a flag or a variable, and typed from a config file. These accept both.

export const flag = z.union([z.boolean(), z.stringbool()]);

export function listOf<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z.preprocess(
    (value) => (typeof value === 'string' ? value.split(/\s*,\s*/).filter(Boolean) : value),
    z.array(item),
  );
}
