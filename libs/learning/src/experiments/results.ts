import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { replaceFile } from '#affect/model/model-folder';
import { messageOf, UserError } from '#platform/user-error';
import type { Report } from '../supervised/report.js';
import type { Cell } from './plan.js';

/** `weightedF1`, `macroF1`, `sensitivity` and `specificity`; or `mse.SCORE` and `pearson.SCORE`. */
export type Figures = Record<string, number>;

export interface CellResult extends Cell {
  /** A hash of what the result depends on: the split data, the settings and the model that it starts from. */
  key: string;
  /** Train, development and test. */
  rows: number[];
  /** What the development rows chose: a baseline's settings, or a network's epoch. */
  chosen: object;
  dev: Figures;
  test: Figures;
  cpuSeconds: number;
}

export function figuresOf(report: Report): Figures {
  if ('scores' in report) {
    return Object.fromEntries(
      report.scores.flatMap(({ label, mse, pearson }) => [
        [`mse.${label}`, mse],
        [`pearson.${label}`, pearson],
      ]),
    );
  }
  const { weightedF1, macroF1, sensitivity, specificity } = report;
  return { weightedF1, macroF1, sensitivity, specificity };
}

export async function readResults<Result>(path: string): Promise<Result[]> {
  try {
    return existsSync(path) ? (JSON.parse(await readFile(path, 'utf8')) as Result[]) : [];
  } catch (error) {
    throw new UserError(`${path} cannot be read (${messageOf(error)}). Mend it, or delete it to start again.`);
  }
}

/** JSON with one result a line, and five significant digits. */
export async function writeResults(path: string, results: readonly object[]): Promise<void> {
  const rounded = (_: string, value: unknown): unknown =>
    typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(5)) : value;
  await mkdir(dirname(path), { recursive: true });
  await replaceFile(path, `[\n${results.map((result) => JSON.stringify(result, rounded)).join(',\n')}\n]\n`);
}
