import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const OPENINGS = ['the', 'my', 'our', 'this', 'that', 'their'];
const CLOSINGS = ['today', 'again', 'now', 'lately', 'here'];

export const TOPIC_WORDS = {
  billing: ['invoice', 'refund', 'charge', 'fee'],
  delivery: ['parcel', 'courier', 'shipment', 'van'],
  login: ['password', 'account', 'username', 'code'],
};

/** Up to 120 different invented texts of each class, which one of the class's words gives away. */
export function labelledTexts(words: Record<string, string[]>, each: number): { text: string; label: string }[] {
  return Array.from({ length: each }, (_, row) =>
    Object.entries(words).map(([label, own]) => ({
      text: `${OPENINGS[Math.floor(row / 4) % 6]} ${own[row % 4]} ${CLOSINGS[row % 5]}`,
      label,
    })),
  ).flat();
}

/** For values that need no quotes. */
export function csvOf(records: object[], separator = ','): string {
  return [Object.keys(records[0]!), ...records.map(Object.values)]
    .map((cells) => `${cells.join(separator)}\n`)
    .join('');
}

export class Scratch {
  readonly folder = mkdtempSync(join(tmpdir(), 'moodwire-'));

  path(name: string): string {
    return join(this.folder, name);
  }

  file(name: string, content: string): string {
    writeFileSync(this.path(name), content);
    return this.path(name);
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }
}
