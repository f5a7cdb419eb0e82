import { readFileSync } from 'node:fs';
import type { ModelDraft } from '#affect/model/manifest';
import type { KnnModel, RatedPairs } from '#affect/vad/knn';
import { packagePath } from '#platform/package-path';
import { mean, standardDeviation, indexOfLargest } from '../metrics/statistics.js';
import { fitVadMap } from '../shipped/vad-fit.js';
import type { Dataset } from '../supervised/dataset.js';
import { ratingOf } from '../user-files/rating-columns.js';
import { isOutside, ownScale } from '../user-files/scale.js';
import { fitKnn } from './choose-k.js';
import { type DoublyRated, type Format, FORMATS, pairsTo, RATINGS } from './formats.js';

/** By the format that it maps to, on Moodwire's scales. */
export type Mapping = Record<Format, KnnModel>;

export const DEFAULT_MAPPING_FILE = 'default-mapping.json';
const LARGEST_GROUP = 6;
const FEWEST_INTENSITIES = 3;
const GRID_LEVELS = 7;

export function readDefaultMapping(): Mapping {
  return JSON.parse(readFileSync(packagePath(`libs/learning/data/${DEFAULT_MAPPING_FILE}`), 'utf8')) as Mapping;
}

/** Halves the items along their most varied input until the groups are small. */
function groupAlike(inputs: RatedPairs['inputs'], items: number[]): number[][] {
  if (items.length <= LARGEST_GROUP) return [items];
  const axis = indexOfLargest(
    inputs[0]!.map((_, input) => standardDeviation(items.map((item) => inputs[item]![input]!))),
  );
  const sorted = items.toSorted((a, b) => inputs[a]![axis]! - inputs[b]![axis]!);
  const middle = sorted.length >> 1;
  return [sorted.slice(0, middle), sorted.slice(middle)].flatMap((half) => groupAlike(inputs, half));
}

/** A mapping whose points are the means of small groups of like items, so that it can ship without anyone's ratings. */
export function condensedMapping(rated: DoublyRated): Mapping {
  const condensed = (to: Format): KnnModel => {
    const pairs = pairsTo(to, rated);
    const groups = groupAlike(pairs.inputs, [...pairs.inputs.keys()]);
    const centres = (rows: RatedPairs['inputs']): number[][] =>
      groups.map((group) =>
        rows[0]!.map((_, column) => Number(mean(group.map((item) => rows[item]![column]!)).toFixed(3))),
      );
    const { inputs, outputs, k } = fitKnn({ inputs: centres(pairs.inputs), outputs: centres(pairs.outputs) });
    return { k, inputs, outputs };
  };
  return Object.fromEntries(FORMATS.map((to) => [to, condensed(to)])) as Mapping;
}

/** Where a model's scores are the intensities, 0..1, of enough emotions, it also gets valence, arousal and dominance. */
export function withDefaultVadMap(model: ModelDraft, { task, labels, rows }: Dataset): ModelDraft {
  const emotions = labels.map((label) => ratingOf(label) ?? label);
  const mapped = emotions.map((emotion) => RATINGS.emotions.indexOf(emotion));
  const inputs = labels.filter((_, label) => mapped[label]! >= 0);
  const areIntensities = rows.every(({ targets }) =>
    targets.every((value) => !isOutside(value, ownScale('intensity'))),
  );
  if (task !== 'regress' || inputs.length < FEWEST_INTENSITIES || !areIntensities) return model;

  const { vad } = readDefaultMapping();
  const points = vad.inputs.map((input, point) => ({
    intensity: mapped.map((column) => input[column] ?? 0),
    rated: [...vad.outputs[point]!],
  }));
  const heads = model.manifest.heads.map((head) => ({ ...head, name: 'intensity' }));
  const grid = { inputs: inputs.slice(0, RATINGS.emotions.length), levels: GRID_LEVELS };
  return fitVadMap({ ...model, manifest: { ...model.manifest, heads } }, grid, points).model;
}
