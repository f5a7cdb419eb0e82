import type { ReadOptions } from '#contracts/intake';
import { UserError } from '#platform/user-error';
import { printable } from './printable.js';

/** A fault of one record. Its message becomes the reason of the rejection. */
export class RecordError extends Error {}

/** The file cannot be read until the user settles something, with the option that is named. */
export class UnsettledError extends UserError {
  constructor(
    message: string,
    readonly option: keyof ReadOptions,
  ) {
    super(printable(message));
  }
}

/** Somebody's value, short enough for a message. */
export function quoted(value: unknown): string {
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  return `"${printable(text.length > 60 ? `${text.slice(0, 60)}…` : text)}"`;
}
