import type { DateOrder } from '#contracts/intake';
import { cellText, listOfNames, nameKey } from '../columns.js';
import { quoted, UnsettledError } from '../errors.js';
import { cellsOf, usualColumns } from './find-mapping.js';
import { type Mapping, OWN_MAPPING } from './mapper.js';
import type { Table } from '../rows/open-table.js';
import { prepend } from '../peek.js';
import { placeOf, type Row, type RowBatch } from '../rows/row.js';
import { parseTime, readingsOf } from '../posts/times.js';
import { USUAL_NAMES } from './usual-names.js';

const MAYBE_TIME = /^(?!user|account|author).*((?<!up)date|time|created|posted|published)/;
const TIME_OF_DAY = /^\d\d?:\d\d(:\d\d)? ?([ap]m)?$/i;
/** How far a file is read ahead for a date that shows whether days or months come first. */
const ROWS_READ_AHEAD = 100_000;
const BATCHES_READ_AHEAD = 100;

const isTime = (cell: string): boolean =>
  cell !== '0' && (parseTime(cell) !== undefined || Boolean(readingsOf(cell)?.size));

/** The column of the posting time, and that of the time of day where it stands apart from the date. */
export function findTime(table: Table, rows: Row[], mapping: Mapping): Pick<Mapping, 'time' | 'timeOfDay'> {
  const free = table.columns.filter((column) => !Object.values(mapping).includes(column));
  const first = (column: string): string[] => cellsOf(rows, column).slice(0, 20);
  let { time } = mapping;
  // A usual name counts even if its dates cannot be read: the rows are then rejected, not filed under today.
  time ??= usualColumns(free, USUAL_NAMES.time).find((column) =>
    first(column).some((cell) => /\d.{4}/.test(cell) && !TIME_OF_DAY.test(cell)),
  );
  if (time === undefined) {
    const likely = free.filter((column) => MAYBE_TIME.test(nameKey(column)) && first(column).some(isTime));
    if (likely.length > 1) {
      throw new UnsettledError(`the time could be in any of ${listOfNames(likely)}; choose with --time COLUMN`, 'time');
    }
    time =
      likely[0] ?? usualColumns(free, [nameKey(OWN_MAPPING.time)])[0] ?? (table.tabular ? undefined : OWN_MAPPING.time);
  }
  const onlyDates = time !== undefined && first(time).every((cell) => !/:|^\d{9}/.test(cell));
  const timeOfDay = usualColumns(free, ['time']).find(
    (column) => onlyDates && first(column).some((cell) => TIME_OF_DAY.test(cell)),
  );
  return { time, timeOfDay };
}

/** Counts the dates that each order can read. */
class OrderVotes {
  private readonly votes = new Map<DateOrder, number>();
  /** For each set of orders that disagree, the first date that they disagree on. */
  private readonly doubts = new Map<string, { row: Row; readings: ReadonlyMap<DateOrder, number> }>();

  constructor(private readonly column: string) {}

  add(rows: Row[]): void {
    for (const row of rows) {
      const readings = readingsOf(cellText(row.values, this.column));
      if (!readings) continue;
      for (const order of readings.keys()) this.votes.set(order, (this.votes.get(order) ?? 0) + 1);
      const days = [...readings.values()];
      const pattern = [...readings].map(([order, day]) => order + days.indexOf(day)).join();
      if (!this.doubts.has(pattern)) this.doubts.set(pattern, { row, readings });
    }
  }

  leaders(): DateOrder[] {
    const most = Math.max(...this.votes.values());
    return [...this.votes.keys()].filter((order) => this.votes.get(order) === most);
  }

  /** Throws if the orders that lead would give some row different dates. */
  requireAgreement(): void {
    const leaders = this.leaders();
    for (const { row, readings } of this.doubts.values()) {
      const possible = leaders.filter((order) => readings.has(order));
      if (new Set(possible.map((order) => readings.get(order))).size < 2) continue;
      const choices = possible.map(
        (order) => `--date-order ${order} for ${new Date(readings.get(order)!).toISOString().slice(0, 10)}`,
      );
      const date = quoted(cellText(row.values, this.column));
      throw new UnsettledError(`${date} on ${placeOf(row)} is ambiguous; give ${choices.join(' or ')}`, 'dateOrder');
    }
  }
}

/** Reads ahead until the dates show their order. The batches that it returns begin with those that it has read. */
export async function findDateOrder(
  table: Table,
  column: string,
): Promise<{ order?: DateOrder; batches: AsyncIterableIterator<RowBatch> }> {
  const isTalkwalker =
    nameKey(column) === 'published' && table.columns.some((name) => /^(extra_|source_type$)/i.test(name));
  const votes = new OrderVotes(column);
  const held: RowBatch[] = [];
  for (let rows = 0; rows < ROWS_READ_AHEAD && held.length < BATCHES_READ_AHEAD;) {
    const next = await table.batches.next();
    if (next.done) break;
    held.push(next.value);
    rows += next.value.rows.length;
    votes.add(next.value.rows);
    if (votes.leaders().length <= 1 || isTalkwalker) break;
  }
  const leaders = votes.leaders();
  const batches = prepend(held, table.batches);
  if (isTalkwalker && leaders.includes('ymd')) return { order: 'ymd', batches };
  votes.requireAgreement();
  return { order: leaders.length === 1 ? leaders[0] : undefined, batches };
}
