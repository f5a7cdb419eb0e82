/** Epoch milliseconds: `from` is inside, `to` is not. */
export interface TimeRange {
  from: number;
  to: number;
}

/** What the store's time columns can hold, in whole minutes. */
export const ALL_TIME: TimeRange = { from: 0, to: Date.UTC(2106, 0, 1) };

/** A condition on `column`. Its bounds are numbers, so nothing of the user's reaches the SQL. */
export function within(column: string, { from, to }: TimeRange): string {
  const instant = (ms: number): string => `fromUnixTimestamp64Milli(toInt64(${Math.trunc(ms)}), 'UTC')`;
  return `(${column} >= ${instant(from)} AND ${column} < ${instant(to)})`;
}
