import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import type { z } from 'zod';
import { describeIssues } from '#platform/describe-issues';
import { messageOf, UserError } from '#platform/user-error';

class NewerFormat extends Error {}

function parse(text: string, name: string): { formatVersion?: unknown } | null {
  try {
    return JSON.parse(text) as object;
  } catch {
    // The parser's message quotes several lines of the file.
    throw new Error(`${name} is not valid JSON`);
  }
}

/** The version is read first, because a later format need not fit today's schema. */
export async function readVersioned<Content>(
  path: string,
  version: number,
  schema: z.ZodType<Content>,
): Promise<Content> {
  const json = parse(new TextDecoder().decode(await readFile(path)), basename(path));
  if (typeof json?.formatVersion === 'number' && json.formatVersion > version) {
    throw new NewerFormat(`it has format ${json.formatVersion}, and this one reads up to ${version}`);
  }
  const parsed = schema.safeParse(json);
  if (parsed.success) return parsed.data;
  throw new Error(`${basename(path)} is wrong (${describeIssues(parsed.error.issues.slice(0, 1))})`);
}

/** One line for whatever kept a model from being read, with its remedy. */
export function unreadable(model: string, cause: unknown): UserError {
  const message =
    cause instanceof NewerFormat
      ? `${model} was written by a newer Moodwire: ${cause.message}. Upgrade Moodwire to use it.`
      : `${model} cannot be read: ${messageOf(cause)}. Copy or train it again; for a shipped one, install Moodwire again.`;
  return new UserError(message, { cause });
}
