import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import type { ModelDraft } from '#affect/model/manifest';
import { replaceFile } from '#affect/model/model-folder';

/** A run's state in one file. It is taken up again only by a run with the same start, settings and data. */
export class Checkpoint<State> {
  private readonly fingerprint: string;

  constructor(
    private readonly path: string,
    { manifest, weights }: ModelDraft,
    settings: object,
    examples: readonly object[],
  ) {
    const hash = createHash('sha256').update(JSON.stringify([manifest.network, manifest.heads, settings]));
    for (const { data } of Object.values(weights)) hash.update(data);
    for (const example of examples) hash.update(JSON.stringify(example));
    this.fingerprint = hash.digest('hex');
  }

  async read(): Promise<State | undefined> {
    if (!existsSync(this.path)) return undefined;
    const { fingerprint, state } = deserialize(await readFile(this.path)) as { fingerprint: string; state: State };
    return fingerprint === this.fingerprint ? state : undefined;
  }

  async write(state: State): Promise<void> {
    await mkdir(dirname(this.path), { recursive: true });
    await replaceFile(this.path, serialize({ fingerprint: this.fingerprint, state }));
  }
}
