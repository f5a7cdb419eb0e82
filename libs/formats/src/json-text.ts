import { messageOf } from '#platform/user-error';
import { RecordError } from './errors.js';
import { printable } from './printable.js';

export type JsonObject = Record<string, unknown>;

// No backslash or punctuation stands before this quote, so it closes a key: the digits are a value, never text.
const LONG_INTEGER_VALUE = /([^\s\\:,[{]"\s*:\s*)(-?[1-9]\d{15,})(?=\s*[,}])/g;
const LONG_DIGITS = /:\s*-?\d{16}/;

const DEEPEST = 1000;

function isDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isDeeperThan(inner, levels - 1));
}

/** Parses JSON. A property's integer that a double could round arrives as its exact digits, in a string. */
export function parseJson(text: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(LONG_DIGITS.test(text) ? text.replace(LONG_INTEGER_VALUE, '$1"$2"') : text);
  } catch (error) {
    throw new RecordError(`malformed JSON: ${printable(messageOf(error))}`);
  }
  // Thousands of levels would overflow the stack of JSON.stringify. A short text cannot have so many.
  if (text.length > 4 * DEEPEST && isDeeperThan(value, DEEPEST)) throw new RecordError('the JSON is nested too deeply');
  return value;
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

// Platforms leave out and retype parts of their payloads, so these give "nothing" where a part is not as expected.

const NOTHING: JsonObject = Object.freeze({});

export const objectIn = (value: unknown): JsonObject => (isObject(value) ? value : NOTHING);
export const objectsIn = (value: unknown): JsonObject[] => (Array.isArray(value) ? value.filter(isObject) : []);

export function stringIn(value: unknown): string | undefined {
  return typeof value === 'string' ? value || undefined : typeof value === 'number' ? String(value) : undefined;
}

export function countIn(value: unknown): number | undefined {
  // A count is whole, so a mark before three digits separates thousands.
  const digits = stringIn(value)?.replace(/(?<=\d)[,.'’\s](?=\d{3}(\D|$))/g, '');
  return digits && /^\d{1,15}([.,]00?)?$/.test(digits) ? parseInt(digits) : undefined;
}

const ESCAPED: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>' };

/** X and Reddit escape these three in text, and nothing else. */
export function withoutEscapes(text: string): string {
  return text.includes('&') ? text.replace(/&(?:amp|lt|gt);/g, (escape) => ESCAPED[escape]!) : text;
}
