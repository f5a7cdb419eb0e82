import type { ModelDraft, VadMapConfig } from '#affect/model/manifest';
import { createVadMapper, gridPoint } from '#affect/model/vad-map';
import { VAD_GRID } from '#affect/model/weights';
import { KnnRegressor } from '#affect/vad/knn';
import { VAD_DIMENSIONS } from '#contracts/emotions';
import { fitKnn } from '../mapping/choose-k.js';
import { pearson } from '../metrics/regression.js';
import { indexOfLargest } from '../metrics/statistics.js';

/** A text that people rated, -1..1, with the values of the model's `intensity` head and, if it has one, its `vad` head. */
export interface RatedText {
  rated: number[];
  intensity: number[];
  direct?: number[];
}

const BLENDS = Array.from({ length: 21 }, (_, step) => step / 20);

/**
 * Gives a model the mapping of Buechel & Hahn (2017), from its own intensities to VAD. With `development` texts, it
 * blends that with the direct head by the weights that correlate best on them.
 */
export function fitVadMap(
  model: ModelDraft,
  grid: Omit<VadMapConfig, 'blend'>,
  training: RatedText[],
  development?: RatedText[],
): { model: ModelDraft; k: readonly number[] } {
  const { labels } = model.manifest.heads.find(({ name }) => name === 'intensity')!;
  const knn = fitKnn({
    inputs: training.map(({ intensity }) => grid.inputs.map((label) => intensity[labels.indexOf(label)]!)),
    outputs: training.map(({ rated }) => rated),
  });
  const regressor = new KnnRegressor(knn);
  const rows = Array.from({ length: grid.levels ** grid.inputs.length }, (_, row) =>
    regressor.predict(gridPoint(grid, row)),
  );
  const weights = {
    ...model.weights,
    [VAD_GRID]: { shape: [rows.length, VAD_DIMENSIONS.length], data: Float32Array.from(rows.flat()) },
  };
  const blended = (blend: number[]): ModelDraft => ({
    ...model,
    weights,
    manifest: { ...model.manifest, vadMap: { ...grid, blend } },
  });
  if (!development) return { model: blended([1, 1, 1]), k: knn.k };

  const byBlend = BLENDS.map((share) => {
    const map = createVadMapper(blended([share, share, share]));
    return development.map(({ intensity, direct }) => map(intensity, direct));
  });
  const blend = VAD_DIMENSIONS.map((_, column) => {
    const gold = development.map(({ rated }) => rated[column]!);
    return BLENDS[
      indexOfLargest(
        byBlend.map((values) =>
          pearson(
            gold,
            values.map((vad) => vad[column]!),
          ),
        ),
      )
    ]!;
  });
  return { model: blended(blend), k: knn.k };
}
