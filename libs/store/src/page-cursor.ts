import { UserError } from '#platform/user-error';
import { bound, type Sql, sql } from './sql.js';
import { type TimeRange, within } from './time-range.js';

/** The last post of a page, where pages run from the newest post to the oldest. */
export interface PagePosition {
  time: number;
  key: string;
}

export const cursorAt = ({ time, key }: PagePosition): string => Buffer.from(`${time} ${key}`).toString('base64url');

export function positionOf(cursor: string | undefined): PagePosition | undefined {
  if (!cursor) return undefined;
  const [, time, key] = /^(\d{1,13}) (.+)$/s.exec(Buffer.from(cursor, 'base64url').toString()) ?? [];
  if (!time || !key) throw new UserError('cursor: expected the `next` of an earlier page');
  return { time: Number(time), key };
}

/** The posts of a range that the pages up to `after` have not held. */
export function restOf(range: TimeRange, after: PagePosition | undefined): Sql {
  if (!after) return sql`${within('time', range)}`;
  return sql`${within('time', { ...range, to: Math.min(range.to, after.time + 1) })}
    AND (toUnixTimestamp64Milli(time), key) < (${after.time}, ${bound(after.key)})`;
}
