import { z } from 'zod';
import { failure, type Link, quoted, requestJson } from './network.js';

/** Marks the rules that Moodwire added, and may therefore delete. */
const TAG = 'moodwire';

const answerSchema = z.object({
  data: z.array(z.object({ id: z.string(), value: z.string(), tag: z.string().nullish() })).default([]),
  errors: z.array(z.object({ title: z.string().default(''), value: z.string().default('') })).default([]),
});

/** Makes X's stored rules agree with `wanted`. Resolves to how many others there are, which it leaves alone. */
export async function syncRules(url: URL, link: Link, wanted: string[]): Promise<number> {
  const { data: stored } = await requestJson(url, link, answerSchema);
  const unwanted = stored.filter(({ value }) => !wanted.includes(value));
  const ids = unwanted.filter(({ tag }) => tag === TAG).map(({ id }) => id);
  const missing = [...new Set(wanted)].filter((value) => !stored.some((rule) => rule.value === value));
  const changes = [
    ...(ids.length > 0 ? [{ delete: { ids } }] : []),
    ...(missing.length > 0 ? [{ add: missing.map((value) => ({ value, tag: TAG })) }] : []),
  ];
  for (const change of changes) {
    const [error] = (await requestJson(url, link, answerSchema, change)).errors;
    if (error) throw failure(`X refused the rule ${quoted(error.value)} of MOODWIRE_X_RULES: ${quoted(error.title)}`);
  }
  return unwanted.length - ids.length;
}
