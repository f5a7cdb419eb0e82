import type { ModelDraft, VadMapConfig } from './manifest.js';
import { VAD_GRID } from './weights.js';

/** From the values of the `intensity` head, and of the `vad` head where there is one, to valence, arousal and dominance. */
export type VadMapper = (intensity: readonly number[], direct?: readonly number[]) => number[];

const clamp = (value: number): number => Math.max(-1, Math.min(1, value));

/** The intensities at a row of the grid. Levels are spaced by their square roots, because most intensities are small. */
export function gridPoint({ inputs, levels }: Omit<VadMapConfig, 'blend'>, row: number): number[] {
  return inputs.map((_, axis) => ((Math.floor(row / levels ** axis) % levels) / (levels - 1)) ** 2);
}

/**
 * The nearest-neighbour mapping is stored as its answers on a grid and interpolated. That spares each post a search,
 * and makes the result continuous, so engines that differ slightly in an intensity differ slightly here.
 */
export function createVadMapper({ manifest, weights }: ModelDraft): VadMapper {
  if (!manifest.vadMap) return (_, direct = []) => direct.map(clamp);
  const { inputs, levels, blend } = manifest.vadMap;
  const { labels } = manifest.heads.find(({ name }) => name === 'intensity')!;
  const columns = inputs.map((label) => labels.indexOf(label));
  const grid = weights[VAD_GRID]!.data;
  const starts = new Int32Array(2 ** inputs.length);
  const shares = new Float64Array(starts.length);

  return (intensity, direct) => {
    starts[0] = 0;
    shares[0] = 1;
    // Each axis doubles the corners of the cell around the point.
    for (let axis = 0, corners = 1, stride = blend.length; axis < columns.length; axis++) {
      const position = Math.sqrt(Math.max(0, Math.min(1, intensity[columns[axis]!]!))) * (levels - 1);
      const below = Math.min(Math.floor(position), levels - 2);
      for (let corner = 0; corner < corners; corner++) {
        starts[corner]! += below * stride;
        starts[corner + corners] = starts[corner]! + stride;
        shares[corner + corners] = shares[corner]! * (position - below);
        shares[corner]! -= shares[corner + corners]!;
      }
      corners *= 2;
      stride *= levels;
    }
    return blend.map((share, dimension) => {
      let mapped = 0;
      for (let corner = 0; corner < starts.length; corner++) {
        mapped += shares[corner]! * grid[starts[corner]! + dimension]!;
      }
      return clamp(direct ? share * mapped + (1 - share) * direct[dimension]! : mapped);
    });
  };
}
