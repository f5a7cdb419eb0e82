import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { replaceFile } from '#affect/model/model-folder';
import { packagePath } from '#platform/package-path';
import { messageOf, UserError } from '#platform/user-error';
import { findCorpusFile } from './corpus-files.js';

export interface SourceFile {
  /** Within the corpora folder; it starts with the corpus's name. */
  path: string;
  /** `owner/repository/commit/path` on GitHub. */
  source: string;
  sha256: string;
  bytes: number;
}

export type FileState = 'present' | 'missing' | 'changed';

const TIMEOUT_MS = 300_000;

export function sourcesOf(corpus: string): SourceFile[] {
  const all = JSON.parse(readFileSync(packagePath('libs/learning/data/corpus-sources.json'), 'utf8')) as SourceFile[];
  return all.filter(({ path }) => path.startsWith(`${corpus}/`));
}

const matches = (bytes: Uint8Array, { sha256 }: SourceFile): boolean =>
  createHash('sha256').update(bytes).digest('hex') === sha256;

export function stateOf(folder: string, file: SourceFile): FileState {
  const bytes = findCorpusFile(folder, file.path);
  return !bytes ? 'missing' : matches(bytes, file) ? 'present' : 'changed';
}

async function fetchChecked(url: string, file: SourceFile): Promise<Buffer> {
  const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body) {
    chunks.push(chunk);
    if ((size += chunk.length) > file.bytes) break;
  }
  const bytes = Buffer.concat(chunks);
  if (!matches(bytes, file)) throw new Error('what came does not match the pinned checksum');
  return bytes;
}

/** Fetches the files that the folder lacks, and returns their number. It never replaces a file that is there. */
export async function download(files: readonly SourceFile[], folder: string, mirror: string): Promise<number> {
  let fetched = 0;
  for (const file of files) {
    const path = join(folder, file.path);
    const state = stateOf(folder, file);
    if (state === 'changed')
      throw new UserError(`${path} does not match the pinned checksum. Move it away to download it again.`);
    if (state === 'present') continue;
    const url = `${mirror.replace(/\/+$/, '')}/${file.source.split('/').map(encodeURIComponent).join('/')}`;
    try {
      const bytes = await fetchChecked(url, file);
      await mkdir(dirname(path), { recursive: true });
      await replaceFile(path, bytes);
    } catch (error) {
      throw new UserError(
        `${path} could not be downloaded from ${url}: ${messageOf((error as Error).cause ?? error)}.`,
      );
    }
    fetched++;
  }
  return fetched;
}
