import * as fc from 'fast-check';
import { DateTime } from 'luxon';
import { parseTime, TimeReader } from './times.js';

const iso = (time) => new Date(time).toISOString();

describe('times', () => {
  it.each([
    '2026-12-23T04:26:39Z',
    '2026-12-23 04:26:39',
    '2026-12-23 04:26:39.0',
    '2026-12-22 20:26:39 -0800',
    '2026-12-23T09:56:39.000+05:30',
    '2026-12-23 04:26:39+00',
    '2026-12-23 04:26:39 UTC',
    '2026/12/23 4:26:39',
    'Wed Dec 23 04:26:39 +0000 2026',
    'Tue, 22 Dec 2026 23:26:39 EST',
    'Wed Dec 23 2026 05:26:39 GMT+0100 (Central European Standard Time)',
    'December 23rd, 2026 at 4:26:39\u202fAM',
    '23-Dec-2026 04:26:39AM',
    '23.12.2026 04:26:39',
    '23/12/2026 04:26:39',
    '12/23/2026, 4:26:39 am',
    '20261223042639',
    '46379.18517361',
    1797999999,
    '1797999999000.0',
    '1.797999999E+12',
    1797999999000000,
  ])('reads %s', (spelling) => {
    expect(iso(parseTime(spelling))).toBe('2026-12-23T04:26:39.000Z');
  });

  it.each([
    'soon',
    '',
    '12',
    '2026-02-30',
    '2026-12-23 25:00',
    '2026-12-23 04:26 XYZ',
    '1.79800E+12',
    '01/02/2026',
    '04:26',
  ])('does not guess at "%s"', (spelling) => expect(parseTime(spelling)).toBeUndefined());

  it('tells midnight from noon', () => {
    expect(['12:05 AM', '12:05 PM'].map((clock) => iso(parseTime(`2026-12-23 ${clock}`)).slice(11, 16))).toEqual([
      '00:05',
      '12:05',
    ]);
  });

  it('names its zone only once a time has needed it', () => {
    const times = new TimeReader('Europe/Berlin');
    times.read('2026-07-01T12:00:00Z');
    expect(times.zoneUsed).toBeNull();
    expect(iso(times.read('2026-07-01 12:00'))).toBe('2026-07-01T10:00:00.000Z');
    expect(times.zoneUsed).toBe('Europe/Berlin');
  });

  it('refuses a zone that does not exist', () => {
    expect(() => new TimeReader('Mars/Olympus')).toThrow(/--timezone "Mars\/Olympus"/);
  });

  it('gives a local time back as it was written, also on the days that clocks change', async () => {
    const changes = ['2026-03-08T07:00Z', '2026-11-01T06:00Z', '2026-04-04T15:00Z', '2026-10-03T15:30Z'].map(
      Date.parse,
    );
    const readers = ['America/New_York', 'Australia/Lord_Howe'].map((zone) => [zone, new TimeReader(zone)] as const);
    await fc.assert(
      fc.property(
        fc.constantFrom(...readers),
        fc.constantFrom(...changes),
        fc.integer({ min: -2000, max: 2000 }),
        ([zone, times], change, minutes) => {
          const local = (time) => DateTime.fromMillis(time, { zone }).toFormat('yyyy-MM-dd HH:mm');
          const written = local(change + minutes * 60_000);
          expect(local(times.read(written))).toBe(written);
        },
      ),
      { seed: 7, numRuns: 300 },
    );
  });
});
