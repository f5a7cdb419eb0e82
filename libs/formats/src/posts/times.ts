import { DateTime, Info, type Zone } from 'luxon';
import type { DateOrder } from '#contracts/intake';
import { quoted, RecordError, UnsettledError } from '../errors.js';

const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;
/** The store's range of times begins with 1970 and ends with 2105. */
const END_OF_TIME = Date.UTC(2106, 0, 1);
const SPREADSHEET_DAY_OF_1970 = 25_569;
const REMEMBERED_DAYS = 20_000;

/** Day, then hour, minute, second, fraction, am or pm, zone, and the year where it comes last, as it does on X. */
const DAY_AND_CLOCK =
  /^(.+?)(?:(?:T|,? (?:at |- )?)(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?(?: ?([ap])\.?m\.?)?(?: ?([a-z]{1,4}|(?:GMT|UTC)?[+-]\d\d?(?::?\d\d)?))?(?: (\d{4})| UTC| \(.+\))?)?$/i;
const ZONE_HOURS = new Map(
  Object.entries({ Z: 0, UT: 0, UTC: 0, GMT: 0, CET: 1, CEST: 2 }).concat(
    Object.entries({ EDT: -4, EST: -5, CDT: -5, CST: -6, MDT: -6, MST: -7, PDT: -7, PST: -8 }),
  ),
);

const FORMAT_OF_ORDER: Record<DateOrder, string> = { dmy: 'd M yy', mdy: 'M d yy', ymd: 'yy M d' };
const FORMAT_OF_SHAPE: [RegExp, string][] = [
  [/^\d{4} \d+ \d+$/, 'yyyy M d'],
  [/^\d{8}$/, 'yyyyMMdd'],
  [/^[a-z]{3} \d+ \d+$/, 'MMM d yy'],
  [/^\d\d? [a-z]{3} \d+$/, 'd MMM yy'],
  [/^\d{4} [a-z]{3} \d+$/, 'yyyy MMM d'],
];

/** The start of a day, or one for each order in which its three numbers make a date. */
type Day = number | Map<DateOrder, number>;

function parseDay(spelling: string): Day {
  const words = spelling
    .toLowerCase()
    .replace(/^(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(st|nd|rd|th)\b/g, '')
    .replace(/\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*/, (month) => month.slice(0, 3))
    .replace(/[\s,./-]+/g, ' ')
    .trim();
  const read = (format: string): number =>
    DateTime.fromFormat(words, format, { zone: 'utc', locale: 'en-US' }).toMillis();
  const format = FORMAT_OF_SHAPE.find(([shape]) => shape.test(words))?.[1];
  if (format) return read(format);
  if (!/^\d\d? \d\d? \d+$/.test(words)) return NaN;
  if (/^\d+\.\d+\.\d{4}$/.test(spelling)) return read(FORMAT_OF_ORDER.dmy);
  const readings = Object.entries(FORMAT_OF_ORDER).map(([order, each]) => [order as DateOrder, read(each)] as const);
  return new Map(readings.filter(([, day]) => !Number.isNaN(day)));
}

/** Posts crowd into few days, so the library is asked once a day, not once a post. */
function remembered<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) {
      if (known.size >= REMEMBERED_DAYS) known.clear();
      // The copy lets go of the large chunk of the file that a sliced string would keep alive.
      known.set(structuredClone(key), (value = compute(key)));
    }
    return value;
  };
}

const dayOf = remembered(parseDay);

function partsOf(text: string): RegExpExecArray | null {
  return text.length > 80 ? null : DAY_AND_CLOCK.exec(text.replace(/\s\s+|[\u00a0\u202f]/g, ' '));
}

/** Every date that a time such as `01/02/2026 10:00` could mean; undefined where the order does not matter. */
export function readingsOf(time: string): ReadonlyMap<DateOrder, number> | undefined {
  const day = dayOf(partsOf(time)?.[1] ?? '');
  return typeof day === 'number' ? undefined : day;
}

function offsetMinutes(zone: string): number {
  const parts = /([+-])(\d\d?):?(\d\d)?$/.exec(zone);
  if (!parts) return (ZONE_HOURS.get(zone.toUpperCase()) ?? NaN) * 60;
  return Number(`${parts[1]}1`) * (Number(parts[2]) * 60 + Number(parts[3] ?? 0));
}

/** Reads times in their usual spellings, as epoch milliseconds. */
export class TimeReader {
  /** The zone, once a time that gave none has been read in it. */
  zoneUsed: string | null = null;
  private readonly zone: Zone;
  private readonly offsetOnDay = remembered((day: number) => this.offsetAt(day * DAY_MS));

  constructor(
    timezone = 'UTC',
    public order?: DateOrder,
  ) {
    this.zone = Info.normalizeZone(timezone);
    if (!this.zone.isValid) {
      throw new UnsettledError(`--timezone ${quoted(timezone)} is no zone; give one such as Europe/Berlin`, 'timezone');
    }
  }

  read(value: string | number): number {
    const text = String(value).trim();
    const time = Math.round(
      /^[\d.]+(e\+?\d+)?$/i.test(text) && Number(text) >= 0 ? this.fromNumber(text) : this.fromWords(text),
    );
    if (Number.isNaN(time)) throw new RecordError(`the time ${quoted(text)} is not a date`);
    return time;
  }

  private fromNumber(digits: string): number {
    const number = Number(digits);
    if (/^\d(\.\d{0,6})?e/i.test(digits)) throw new RecordError(`the time ${digits} has been rounded by a spreadsheet`);
    if (/^(19|20)\d{6}$/.test(digits)) return this.fromWords(digits);
    if (/^(19|20)\d{12}$/.test(digits)) return this.fromWords(digits.replace(/(..)(..)(..)$/, ' $1:$2:$3'));
    if (number >= SPREADSHEET_DAY_OF_1970 && number < 80_000) {
      return this.inZone(Math.round((number - SPREADSHEET_DAY_OF_1970) * 86_400) * 1000);
    }
    if (number > 0 && number < 1e8) return NaN;
    return number < 1e11 ? number * 1000 : number < 1e14 ? number : number < 1e17 ? number / 1e3 : number / 1e6;
  }

  private fromWords(text: string): number {
    const [, day = '', hour = '0', minute = '0', second = '0', fraction = '', half, zone, year] = partsOf(text) ?? [];
    if (Number(hour) > (half ? 12 : 23) || Number(minute) > 59 || Number(second) > 60) return NaN;
    const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hour);
    const wallTime =
      this.startOf(year ? `${day} ${year}` : day) +
      (hours * 60 + Number(minute)) * MINUTE_MS +
      Number(second) * 1000 +
      Number(fraction.slice(0, 3).padEnd(3, '0'));
    return zone ? wallTime - offsetMinutes(zone) * MINUTE_MS : this.inZone(wallTime);
  }

  private startOf(spelling: string): number {
    const day = dayOf(spelling);
    if (typeof day === 'number') return day;
    if (this.order) return day.get(this.order) ?? NaN;
    const [only = NaN, other] = new Set(day.values());
    if (other === undefined) return only;
    throw new RecordError(`the date ${quoted(spelling)} can be read in more than one order; write it as 2026-12-23`);
  }

  private inZone(wallTime: number): number {
    if (Number.isNaN(wallTime)) return NaN;
    this.zoneUsed = this.zone.name;
    const day = Math.floor(wallTime / DAY_MS);
    const offset = this.offsetOnDay(day);
    const clocksChange = offset !== this.offsetOnDay(day + 1);
    return wallTime - (clocksChange ? this.offsetAt(wallTime) : offset) * MINUTE_MS;
  }

  private offsetAt(wallTime: number): number {
    const local = DateTime.fromMillis(wallTime, { zone: 'utc' }).setZone(this.zone, { keepLocalTime: true });
    return (wallTime - local.toMillis()) / MINUTE_MS;
  }
}

export const isStorable = (time: number): boolean => time >= 0 && time < END_OF_TIME;

/** Reads times that give no zone as UTC. */
export const utcTimes = new TimeReader();

export function parseTime(value: string | number | undefined): number | undefined {
  try {
    return value === undefined ? undefined : utcTimes.read(value);
  } catch {
    return undefined;
  }
}
