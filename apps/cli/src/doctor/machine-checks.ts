import { accessSync, constants, existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Settings } from '#platform/settings/settings';
import { messageOf, UserError } from '#platform/user-error';
import { freeBytesAt, roomToRewrite } from '#store/disk';
import { checkFolderFormat, holderOf, storeFolderOf } from '#store/store-folder';
import { checkPort, needsStore } from '../serve/preflight.js';

const HEALTH_PATIENCE_MS = 5000;

export const isEmbedded = ({ role, clickhouse }: Settings): boolean => needsStore(role) && !clickhouse;

const megabytes = (bytes: number): string => `${Math.round(bytes / 1e6).toLocaleString('en')} MB`;
const nearestExisting = (path: string): string => (existsSync(path) ? path : nearestExisting(dirname(path)));

/** An embedded server is known by its hold on the data folder, and any other by its answer. */
async function isServing(settings: Settings, url: URL): Promise<boolean> {
  try {
    if (isEmbedded(settings)) return new URL(holderOf(storeFolderOf(settings))?.url ?? '').port === url.port;
    const answer = await fetch(new URL('healthz', url), {
      redirect: 'error',
      signal: AbortSignal.timeout(HEALTH_PATIENCE_MS),
    });
    return ((await answer.json()) as { status?: unknown }).status === 'alive';
  } catch {
    return false;
  }
}

export async function checkAddress(settings: Settings): Promise<string> {
  const { host, port } = settings;
  try {
    await checkPort(settings);
    return `port ${port} on ${host} is free`;
  } catch (error) {
    const url = URL.parse(`http://${host.includes(':') ? `[${host}]` : host}:${port}`);
    if (url && (await isServing(settings, url))) return `Moodwire is running at ${url.origin}`;
    throw error;
  }
}

export async function checkStoreEngine(): Promise<string> {
  await import('#store/embedded-database').catch((error: unknown) => {
    throw new UserError(
      `chDB did not load (${messageOf(error).split('\n')[0]}). It needs macOS, or Linux with glibc, and npm's optional ` +
        'packages: install Moodwire again with --include=optional, or use --clickhouse.',
    );
  });
  return 'chDB, embedded';
}

/** The bytes of the largest part, each of which is a folder of files. Throws at a folder that a server could not change. */
function survey(folder: string): number {
  try {
    accessSync(folder, constants.R_OK | constants.W_OK | constants.X_OK);
    const entries = readdirSync(folder, { withFileTypes: true });
    const inner = entries.filter((entry) => entry.isDirectory()).map(({ name }) => survey(join(folder, name)));
    const sizes = entries.filter((entry) => entry.isFile()).map(({ name }) => statSync(join(folder, name)).size);
    return Math.max(
      sizes.reduce((sum, size) => sum + size, 0),
      ...inner,
    );
  } catch (error) {
    // Not made yet, or merged away just now by a running server.
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return 0;
    throw error;
  }
}

export function checkDataFolder(settings: Settings): string {
  const folder = resolve(storeFolderOf(settings));
  try {
    survey(folder);
    accessSync(nearestExisting(folder), constants.W_OK);
  } catch (error) {
    throw new UserError(
      `${messageOf(error)}. Give this user a folder there to write to, or choose another with --data.`,
    );
  }
  const format = checkFolderFormat(folder);
  const holder = holderOf(folder);
  const use = holder ? `, in use by ${holder.url ? `the server at ${holder.url}` : 'another Moodwire'}` : '';
  return format ? `${folder}, format ${format}${use}` : `${folder}, which the first start will make`;
}

export function checkDisk(settings: Settings): string {
  const folder = resolve(storeFolderOf(settings));
  const free = freeBytesAt(nearestExisting(folder));
  const needed = settings.minFreeMb * 1e6 + roomToRewrite(survey(folder));
  const finding = `${megabytes(free)} free; posts are refused below ${megabytes(needed)}`;
  if (free < needed) throw new UserError(`${finding}. Make room, or choose another disk with --data.`);
  return finding;
}
