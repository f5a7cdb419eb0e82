import { MEASURES } from '#contracts/alert-terms';

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

/** A tally's columns are the measures in their order, and then the scored posts. */
export const POSTS = 0;
export const SCORED = MEASURES.length;
export const COLUMNS = SCORED + 1;

/** Epoch milliseconds: `from` is inside, `to` is not. */
export interface Span {
  from: number;
  to: number;
}

export const floorTo = (time: number, stepMs: number): number => Math.floor(time / stepMs) * stepMs;

/** From `from` in steps, up to but without `to`. */
export function stepsOf({ from, to }: Span, stepMs: number): number[] {
  return Array.from({ length: Math.ceil((to - from) / stepMs) }, (_, step) => from + step * stepMs);
}

/** Whether gaps take up enough of a span to distort its counts. */
export function isPatchy({ from, to }: Span, gaps: readonly Span[]): boolean {
  return gaps.some((gap) => Math.min(gap.to, to) - Math.max(gap.from, from) > (to - from) / 10);
}

/** Running totals at rising times, so that the counts between any two of them cost one subtraction. */
export class Tally {
  private readonly totals: Float64Array;

  constructor(readonly edges: readonly number[]) {
    this.totals = new Float64Array(edges.length * COLUMNS);
  }

  /** Gives the counts from the edge `row` to the next. Rows are filled in order. */
  fill(row: number, counts: ArrayLike<number>): void {
    for (let at = row * COLUMNS, column = 0; column < COLUMNS; at++, column++)
      this.totals[at + COLUMNS] = this.totals[at]! + counts[column]!;
  }

  /** The last edge that is not after `time`, or else the first. */
  rowAt(time: number): number {
    // Long tallies end in even steps.
    const last = this.edges.length - 1;
    const guess = last - (this.edges[last]! - time) / (this.edges[last]! - this.edges[last - 1]!);
    if (guess >= 0 && Number.isInteger(guess) && this.edges[guess] === time) return guess;
    let low = 0;
    for (let high = last; low < high;) {
      const middle = (low + high + 1) >> 1;
      if (this.edges[middle]! <= time) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  count(column: number, fromRow: number, toRow: number): number {
    return this.totals[toRow * COLUMNS + column]! - this.totals[fromRow * COLUMNS + column]!;
  }
}
