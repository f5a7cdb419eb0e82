import { unzipSync, zipSync } from 'fflate';
import { parentPort, workerData } from 'node:worker_threads';
import readWorkbook from 'read-excel-file/node';
import { inMegabytes, MAX_WORKBOOK_BYTES } from '../limits.js';

export interface Sheet {
  name: string;
  rows: string[][];
}

const SPREADSHEET_DAY_ZERO = /^1899-12-3[01] |^1904-01-01 /;

function cellText(cell: unknown): string {
  if (typeof cell === 'boolean') return cell ? 'TRUE' : 'FALSE';
  if (!(cell instanceof Date)) return String(cell ?? '');
  if (Number.isNaN(cell.getTime())) return '';
  // A workbook's times have no zone, and are fractions of a day that miss the second by a little.
  const time = new Date(Math.round(cell.getTime() / 1000) * 1000).toISOString().slice(0, 19).replace('T', ' ');
  return time.replace(SPREADSHEET_DAY_ZERO, '').replace(' 00:00:00', '');
}

/** As the cell shows it: 1.0 is 1. A number too long for a double keeps its digits, since it may be an id. */
const numberText = (digits: string): string => (Math.abs(Number(digits)) < 1e15 ? String(Number(digits)) : digits);

// The reader would unpack any size. Here each part is held to the size that it declares, and their sum to the limit.
let unpacked = 0;
const parts = unzipSync(workerData as Uint8Array, {
  filter({ name, originalSize }) {
    if (!/\.(xml|rels)$/.test(name)) return false;
    if ((unpacked += originalSize) <= MAX_WORKBOOK_BYTES) return true;
    throw new Error(`it unpacks to more than ${inMegabytes(MAX_WORKBOOK_BYTES)}; save it as CSV`);
  },
});
if (!parts['xl/workbook.xml']) throw new Error('it is another kind of zip file; unpack it first');

const sheets = await readWorkbook(Buffer.from(zipSync(parts, { level: 0 }).buffer), {
  parseNumber: numberText,
});
parentPort!.postMessage(
  sheets.map(({ sheet, data }): Sheet => ({ name: sheet, rows: data.map((cells) => cells.map(cellText)) })),
);
