import { hash } from 'node:crypto';
import { Occurrences } from './occurrences.js';

describe('Occurrences', () => {
  it('numbers equal rows 1, 2, 3, however many tables the rows between them fill', () => {
    const occurrences = new Occurrences();
    const rows = Array.from({ length: 20_000 }, (_, row) => hash('sha256', String(row)));
    const passes = [1, 2, 3].map(() => [...new Set(rows.map((row) => occurrences.next(row)))]);
    expect(passes).toEqual([[1], [2], [3]]);
  });
});
