import { CellRunner, type RunnerOptions } from './cell-runner.js';
import type { Cell } from './plan.js';
import { type CellResult, readResults, writeResults } from './results.js';

const nameOf = ({ benchmark, method, seed }: Cell): string => `${benchmark} ${method} seed ${seed}`;
const columnOf = ({ benchmark, method }: Cell): string => `${benchmark} ${method}`;

/**
 * Runs those of the cells that the file lacks, and saves it after each. Where a cell's data, settings or starting model
 * have changed, all its old seeds are dropped first, so that no mean mixes old and new.
 */
export async function runCells(
  cells: readonly Cell[],
  path: string,
  options: RunnerOptions,
  onSaved: () => Promise<void>,
): Promise<void> {
  const runner = new CellRunner(options);
  const keys = new Map<string, string>();
  for (const cell of cells) keys.set(columnOf(cell), await runner.keyOf(cell));
  const results = (await readResults<CellResult>(path)).filter(
    (result) => result.key === (keys.get(columnOf(result)) ?? result.key),
  );
  const done = new Set(results.map(nameOf));
  const open = cells.filter((cell) => !done.has(nameOf(cell)));
  options.log(`${cells.length - open.length} of ${cells.length} cells are done already.`);

  for (const [place, cell] of open.entries()) {
    const result = await runner.run(cell);
    results.push(result);
    results.sort((a, b) => nameOf(a).localeCompare(nameOf(b), 'en', { numeric: true }));
    await writeResults(path, results);
    await onSaved();
    options.log(`${place + 1}/${open.length} ${nameOf(cell)} (${result.cpuSeconds} s)`);
  }
}
