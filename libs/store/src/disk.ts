import { statfsSync } from 'node:fs';
import { messageOf } from '#platform/user-error';
import type { Database } from './database.js';

/** The name under which a full disk stands among the sources' outages. */
export const STORAGE = 'Storage';
export const DISK_FULL = "The server's disk is full, so it takes no new posts until there is room";

export class DiskFullError extends Error {
  constructor() {
    super(DISK_FULL);
  }
}

/** Also true of a write that ran out of room on its way, in the engine or in Node. */
export function isDiskFull(error: unknown): boolean {
  if (error instanceof DiskFullError || (error as NodeJS.ErrnoException | undefined)?.code === 'ENOSPC') return true;
  const { cause } = Object(error) as { cause?: { type?: string } };
  return cause?.type === 'NOT_ENOUGH_SPACE' || /errno: 28\b/.test(messageOf(cause));
}

export function freeBytesAt(folder: string): number {
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize;
}

/** The engine reserves a tenth more than the part, and never less than a mebibyte. */
export const roomToRewrite = (partBytes: number): number => Math.ceil(partBytes * 1.1) + 2 ** 20;

/**
 * The room under the embedded store. Posts are refused while some is left, so that deletes, retention and the
 * analysts' work go on. Without a folder it stands for a ClickHouse server's disk, and is never full.
 */
export class Disk {
  /** When it was first seen full, while it still is. */
  fullSinceMs?: number;
  /** Removing a row rewrites its part. */
  private rewriteBytes = 0;

  constructor(
    readonly folder?: string,
    private readonly minFreeBytes = 0,
  ) {}

  get freeBytes(): number {
    return this.folder ? freeBytesAt(this.folder) : Infinity;
  }

  get neededBytes(): number {
    return this.minFreeBytes + this.rewriteBytes;
  }

  isFull(): boolean {
    this.fullSinceMs = this.freeBytes < this.neededBytes ? (this.fullSinceMs ?? Date.now()) : undefined;
    return this.fullSinceMs !== undefined;
  }

  /** Where it is false, the engine would wait for room without end. */
  canRewrite(): boolean {
    return this.freeBytes > this.rewriteBytes;
  }

  async measureParts(database: Database): Promise<void> {
    if (!this.folder) return;
    const [largest] = await database.query<{ bytes: number }>(
      'SELECT max(bytes_on_disk) AS bytes FROM system.parts WHERE active AND database = currentDatabase()',
    );
    this.rewriteBytes = roomToRewrite(largest!.bytes);
  }
}
