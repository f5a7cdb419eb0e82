import { inDigits } from '#formats/limits';
import type { Table } from '#formats/rows/open-table';
import { printable } from '#formats/printable';

const ERASE_LINE = '\r\x1b[K';

/** On standard error: one line that a terminal redraws, or a line now and then in a log. */
export class Progress {
  private readonly startedAt = Date.now();
  private readonly redraws = process.stderr.isTTY;
  private shownAt = this.startedAt;
  private records = 0;
  private drawn = false;

  constructor(private readonly table: Pick<Table, 'name' | 'progress'>) {}

  add(records: number): void {
    this.records += records;
    const now = Date.now();
    if (now - this.shownAt < (this.redraws ? 200 : 5000)) return;
    this.shownAt = now;
    const share = this.table.progress();
    const rate = Math.round((1000 * this.records) / (now - this.startedAt));
    const percent = share === undefined ? '' : `${Math.floor(100 * share)}% read, `;
    const line = `${printable(this.table.name).slice(-32)}: ${percent}${inDigits(this.records)} done, ${inDigits(rate)} a second`;
    process.stderr.write(this.redraws ? ERASE_LINE + line : `${line}\n`);
    this.drawn = this.redraws;
  }

  /** Makes room for other output. */
  erase(): void {
    if (this.drawn) process.stderr.write(ERASE_LINE);
    this.drawn = false;
  }
}
