import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { packagePath } from '#platform/package-path';
import { UserError } from '#platform/user-error';
import { FORMAT_VERSION, type Manifest, type Model, type ModelDraft } from './manifest.js';
import { readVersioned, unreadable } from './versioned-file.js';
import { decodeWeights, encodeWeights, weightShapes } from './weights.js';

export const SHIPPED_MODEL = packagePath('models/default');

const MANIFEST = 'manifest.json';
const DATA_FILE = /^(vocabulary|weights)-[0-9a-f]{8}\.(txt|bin)$/;

/** The data files are named by the checksum, so that renaming one file, the manifest, replaces a whole model. */
function dataFiles(checksum: string): { vocabulary: string; weights: string } {
  const tag = checksum.slice(0, 8);
  return { vocabulary: `vocabulary-${tag}.txt`, weights: `weights-${tag}.bin` };
}

function checksumOf({ network, heads, vadMap, tensors }: Manifest, vocabulary: string[], weights: Buffer): string {
  const layout = JSON.stringify([network, heads, vadMap, tensors]);
  return createHash('sha256').update(layout).update(vocabulary.join('\n')).update(weights).digest('hex');
}

/** The checksum vouches for the shipped model. Loading the schema's library would add a quarter to a command's start. */
async function readManifest(directory: string): Promise<Manifest> {
  const path = join(directory, MANIFEST);
  if (directory === SHIPPED_MODEL) return JSON.parse(await readFile(path, 'utf8')) as Manifest;
  return readVersioned(path, FORMAT_VERSION, (await import('./manifest-schema.js')).manifestSchema);
}

export async function readModel(directory: string): Promise<Model> {
  if (!existsSync(join(directory, MANIFEST)))
    throw new UserError(
      `${directory} is not a model: it has no ${MANIFEST}. Name a folder that "moodwire train" wrote.`,
    );
  try {
    const manifest = await readManifest(directory);
    const files = dataFiles(manifest.checksum);
    const vocabulary = (await readFile(join(directory, files.vocabulary), 'utf8')).trimEnd().split(/\r?\n/);
    const bytes = await readFile(join(directory, files.weights));
    if (checksumOf(manifest, vocabulary, bytes) !== manifest.checksum) {
      throw new Error('its files do not match their checksum');
    }
    return { manifest, vocabulary, weights: decodeWeights(manifest.tensors, bytes) };
  } catch (error) {
    throw unreadable(`The model in ${directory}`, error);
  }
}

/** Readers see the old file or the new one, also after a crash. */
export async function replaceFile(path: string, content: string | Uint8Array): Promise<void> {
  const draft = `${path}.${process.pid}.tmp`;
  await writeFile(draft, content, { flush: true });
  await rename(draft, path);
}

/** Writes a model over any that the folder holds, leaves other files alone, and returns it as `readModel` would. */
export async function writeModel(directory: string, draft: ModelDraft): Promise<Model> {
  const { vocabulary, weights } = draft;
  const shapes = weightShapes(draft.manifest, vocabulary.length);
  for (const [name, shape] of Object.entries(shapes)) {
    if (!isDeepStrictEqual([...(weights[name]?.shape ?? [])], shape)) {
      throw new Error(`The weight ${name} must have the shape [${shape.join(', ')}].`);
    }
    if (!weights[name]!.data.every(Number.isFinite)) {
      throw new UserError(
        `Training diverged (${name} is not finite), so no model was written. Lower the learning rate.`,
      );
    }
  }
  const { tensors, bytes } = encodeWeights(weights, Object.keys(shapes));
  const { manifestSchema } = await import('./manifest-schema.js');
  const manifest = manifestSchema.parse({ ...draft.manifest, formatVersion: FORMAT_VERSION, checksum: '', tensors });
  manifest.checksum = checksumOf(manifest, vocabulary, bytes);

  const files = dataFiles(manifest.checksum);
  await mkdir(directory, { recursive: true });
  await replaceFile(join(directory, files.vocabulary), `${vocabulary.join('\n')}\n`);
  await replaceFile(join(directory, files.weights), bytes);
  await replaceFile(join(directory, MANIFEST), `${JSON.stringify(manifest, null, 2)}\n`);
  for (const file of await readdir(directory)) {
    if (DATA_FILE.test(file) && !Object.values(files).includes(file)) await rm(join(directory, file));
  }
  return { manifest, vocabulary, weights: decodeWeights(tensors, bytes) };
}
