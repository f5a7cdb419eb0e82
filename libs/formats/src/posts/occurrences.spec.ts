import { hash } from 'node:crypto';
import { Occurrences } from './occurrences.js';

const numbered = (occurrences, rows) => [...rows].map((row) => row + occurrences.next(hash('sha256', row)));

describe('Occurrences', () => {
  it('numbers equal rows alike in the map and in the table', () => {
    expect(numbered(new Occurrences({ map: 1, table: 2 }), 'abcabcb')).toEqual([
      'a1',
      'b1',
      'c1',
      'a2',
      'b2',
      'c2',
      'b3',
    ]);
  });

  it('still merges no rows when both are full', () => {
    expect(new Set(numbered(new Occurrences({ map: 1, table: 1 }), 'abcdcdab')).size).toBe(8);
  });
});
