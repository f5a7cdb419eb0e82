import { tryLock } from 'fs-native-extensions';
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Settings } from '#platform/settings/settings';
import { messageOf, UserError } from '#platform/user-error';
import { FORMAT, refuseNewerFormat } from './format.js';

// Both are read before the engine starts: it would print a line of its own, and might rewrite a newer engine's files.
const LOCK_FILE = 'moodwire.lock';
const FORMAT_FILE = 'moodwire.format';

export interface Holder {
  pid?: number;
  /** Where it listens, if it is a server that does. */
  url?: string;
}

export function storeFolderOf({ data, demo }: Pick<Settings, 'data' | 'demo'>): string {
  return join(data, demo ? 'demo' : 'store');
}

function inFolder<Result>(folder: string, step: () => Result): Result {
  try {
    return step();
  } catch (error) {
    throw new UserError(`cannot use the data folder ${folder}: ${messageOf(error)}`);
  }
}

/** The folder's format, or 0 if it holds no store. Refuses a newer one. */
export function checkFolderFormat(folder: string): number {
  const path = join(folder, FORMAT_FILE);
  const format = existsSync(path) ? inFolder(folder, () => Number(readFileSync(path, 'utf8')) || 0) : 0;
  refuseNewerFormat(format, `the store in ${folder}`);
  return format;
}

/** The process that has the folder open, if one has. */
export function holderOf(folder: string): Holder | undefined {
  const path = join(folder, LOCK_FILE);
  if (!existsSync(path)) return undefined;
  const file = inFolder(folder, () => openSync(path, 'r'));
  try {
    if (tryLock(file, { shared: true })) return undefined;
    const [pid, url] = readFileSync(file, 'utf8').split('\n');
    return { pid: Number(pid) || undefined, url: url || undefined };
  } finally {
    closeSync(file);
  }
}

/** The embedded store's folder, held by this process until it ends, however it ends. */
export class ClaimedFolder {
  constructor(readonly path: string) {
    const format = checkFolderFormat(path);
    const isClaimed = inFolder(path, () => {
      mkdirSync(path, { recursive: true, mode: 0o700 });
      return tryLock(openSync(join(path, LOCK_FILE), 'a'));
    });
    if (!isClaimed) {
      const { pid, url } = holderOf(path) ?? {};
      const holder = `${url ? `another server, at ${url}` : 'another Moodwire'}${pid ? ` (process ${pid})` : ''}`;
      throw new UserError(`the data folder ${path} is in use by ${holder}; stop it, or choose another with --data`);
    }
    this.sign();
    if (format < FORMAT) inFolder(path, () => writeFileSync(join(path, FORMAT_FILE), `${FORMAT}\n`, { flush: true }));
  }

  /** Leaves word of who holds it, for `holderOf`. */
  sign(url = ''): void {
    try {
      writeFileSync(join(this.path, LOCK_FILE), `${process.pid}\n${url}\n`);
    } catch {
      // The disk is full. The lock holds without its note, and the store can still be read.
    }
  }
}
