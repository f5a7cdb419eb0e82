import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Papa from 'papaparse';
import { UserError } from '#platform/user-error';

export const SPLITS = ['train', 'dev', 'test'] as const;
export type Split = (typeof SPLITS)[number];

export interface SplitText {
  text: string;
  split: Split;
}

/** The bytes of a corpus file that is kept as it is or with `.gz` added; undefined where there is neither. */
export function findCorpusFile(folder: string, path: string): Buffer | undefined {
  const plain = join(folder, path);
  if (existsSync(plain)) return readFileSync(plain);
  return existsSync(`${plain}.gz`) ? gunzipSync(readFileSync(`${plain}.gz`)) : undefined;
}

export function readText(folder: string, path: string, encoding = 'utf-8'): string {
  const bytes = findCorpusFile(folder, path);
  if (!bytes) {
    throw new UserError(
      `${join(folder, path)} is missing. Get it with: moodwire corpora download ${path.split('/')[0]}`,
    );
  }
  return new TextDecoder(encoding).decode(bytes);
}

/** Blank lines inside the file are kept, as parallel files of texts and labels match by line number. */
export function readLines(folder: string, path: string): string[] {
  return readText(folder, path)
    .replace(/\r?\n$/, '')
    .split(/\r?\n/);
}

/** The corpora's tab-separated files have no quoting: a quote mark in them is text. */
export function readTsv(folder: string, path: string): string[][] {
  return readLines(folder, path).map((line) => line.split('\t'));
}

export function readCsv<Column extends string>(
  folder: string,
  path: string,
  encoding?: string,
): Record<Column, string>[] {
  const text = readText(folder, path, encoding);
  return Papa.parse<Record<Column, string>>(text, { header: true, delimiter: ',', skipEmptyLines: true }).data;
}

/** Undoes the CSV quoting that some tab-separated corpora carry over from an earlier export. */
export function unquote(text: string): string {
  return /^".*"$/s.test(text) ? text.slice(1, -1).replaceAll('""', '"') : text;
}
