import { type KnnModel, KnnRegressor } from '#affect/vad/knn';
import { placeOf } from '#formats/rows/row';
import { UserError } from '#platform/user-error';
import { findRatingColumn, RATING_SPELLINGS, ratingColumns } from '../user-files/rating-columns.js';
import { isOutside, ownScale, rangeOf, rescale, type Scale, scaleText } from '../user-files/scale.js';
import {
  checkScale,
  counted,
  faultIn,
  readNumbers,
  readWholeTable,
  type Warn,
  type WholeTable,
} from '../user-files/table.js';
import { fitKnn, FOLDS } from './choose-k.js';
import { readDefaultMapping } from './default-mapping.js';
import { type Format, otherThan, randomFolds, RATINGS } from './formats.js';

export interface MapOptions {
  to: Format;
  /** A file that is rated in both formats; the default mapping without it. */
  fit?: string;
  /** Of the ratings that the file has. */
  scale?: Scale;
  /** Of the ratings that are added. */
  toScale?: Scale;
  sheet?: string;
  warn: Warn;
}

interface Mapper {
  model: KnnModel;
  inputs: readonly string[];
  outputs: readonly string[];
  /** Undefined where the ratings that it was fitted on follow no usual scale. */
  inputScale: Scale | undefined;
  outputScale: Scale | undefined;
}

/** A correlation within a fold needs three items. */
const FEWEST_FITTED = 3 * FOLDS;
/** With fewer rows, low ratings of 1..9 can pass for 1..5, and happy ones of -1..1 for 0..1. */
const FEWEST_TO_TELL = 10;

/** The usual scale that the ratings lie on, where they leave no doubt. */
function usualScale(format: Format, ratings: readonly (readonly number[])[]): Scale | undefined {
  const [least, most] = rangeOf(ratings.flat());
  const isEnough = format === 'emotions' || ratings.length >= FEWEST_TO_TELL;
  if (least < 0) return format === 'vad' && least >= -1 && most <= 1 ? [-1, 1] : undefined;
  if (most <= 1) return isEnough && least < 1 ? [0, 1] : undefined;
  if (most <= 5) return isEnough && least >= 1 ? [1, 5] : undefined;
  // Ratings that stop at 7 may be of a seven-point scale.
  if (most <= 9) return format === 'vad' && most > 7 && least >= 1 ? [1, 9] : undefined;
  return most > 10 && most <= 100 ? [0, 100] : undefined;
}

function defaultMapper(to: Format): Mapper {
  const [inputs, outputs] = [RATINGS[otherThan(to)], RATINGS[to]];
  return {
    model: readDefaultMapping()[to],
    inputs,
    outputs,
    inputScale: ownScale(inputs[0]!),
    outputScale: ownScale(outputs[0]!),
  };
}

async function fittedMapper(path: string, { to, warn }: MapOptions): Promise<Mapper> {
  const table = await readWholeTable(path, { expect: RATING_SPELLINGS }, warn);
  const [inputs, outputs] = [otherThan(to), to].map((format) => {
    const present = RATINGS[format].filter((rating) => findRatingColumn(table, rating));
    return present.length > 0 ? present : RATINGS[format];
  }) as [string[], string[]];
  const rows = readNumbers(table, ratingColumns(table, [...inputs, ...outputs])).filter((row) =>
    row.every(Number.isFinite),
  );
  const keys = rows.map((row) => row.join());
  if (new Set(keys).size < FEWEST_FITTED) {
    throw faultIn(
      table,
      `too few rows to fit on. It has ${counted(new Set(keys).size, 'different row')} with every rating, and the least is ${FEWEST_FITTED}.`,
    );
  }
  const pairs = {
    inputs: rows.map((row) => row.slice(0, inputs.length)),
    outputs: rows.map((row) => row.slice(inputs.length)),
  };
  const model = fitKnn(pairs, randomFolds(keys, 1));
  const fits = outputs.map(
    (name, output) => `${name} k = ${model.k[output]}, r = ${model.pearson[output]!.toFixed(2)}`,
  );
  warn(
    `Fitted on ${rows.length} of the ${counted(table.rows.length, 'row')} of ${table.name}. By cross-validation: ${fits.join('; ')}.`,
  );
  return {
    model,
    inputs,
    outputs,
    inputScale: usualScale(otherThan(to), pairs.inputs),
    outputScale: usualScale(to, pairs.outputs),
  };
}

/** The file's ratings on the mapper's scale. */
function alignRatings(
  table: WholeTable,
  columns: string[],
  ratings: number[][],
  mapper: Mapper,
  options: MapOptions,
): number[][] {
  const scale = options.scale ?? usualScale(otherThan(options.to), ratings);
  const range = rangeOf(ratings.flat());
  if (options.scale) checkScale(table, columns, ratings, options.scale);
  const { inputScale } = mapper;
  if (options.fit) {
    const fitted = rangeOf(mapper.model.inputs.flat());
    const margin = (fitted[1] - fitted[0]) / 2;
    const agrees =
      scale && inputScale
        ? scaleText(scale) === scaleText(inputScale)
        : !range.some((value) => isOutside(value, [fitted[0] - margin, fitted[1] + margin]));
    if (agrees) return ratings;
    if (!options.scale || !inputScale) {
      throw faultIn(
        table,
        `its ratings span ${scaleText(range)}, and those of --fit ${scaleText(fitted)}. Put them on one scale${inputScale ? ", or state this file's with --scale" : ''}.`,
      );
    }
  }
  if (!scale)
    throw faultIn(
      table,
      `its ratings span ${scaleText(range)}, which leaves their scale in doubt. State it, as in --scale 1..9.`,
    );
  if (!options.scale) options.warn(`Reading the ratings as ${scaleText(scale)}; --scale states another scale.`);
  return ratings.map((row) => row.map((value) => rescale(value, scale, inputScale!)));
}

/** The file's rows with the ratings of the other format that it lacks, and the names of all the columns. */
export async function mapFile(path: string, options: MapOptions): Promise<{ columns: string[]; records: object[] }> {
  const { to, toScale, warn } = options;
  const table = await readWholeTable(path, { expect: RATING_SPELLINGS, sheet: options.sheet }, warn);
  const mapper = options.fit ? await fittedMapper(options.fit, options) : defaultMapper(to);
  const { outputs, outputScale } = mapper;
  if (toScale && !outputScale)
    throw new UserError('--to-scale cannot be used, as the scale of the ratings in --fit is in doubt.');
  const columns = ratingColumns(table, mapper.inputs);
  const added = outputs.filter((rating) => !findRatingColumn(table, rating));
  if (added.length === 0) throw faultIn(table, `it has ${outputs.join(', ')} already, so there is nothing to add.`);

  const written = readNumbers(table, columns);
  const unrated = table.rows.filter((_, row) => written[row]!.some(Number.isNaN));
  if (unrated.length === written.length) throw faultIn(table, `no row has all of ${mapper.inputs.join(', ')}.`);
  if (unrated[0])
    warn(
      `${table.name}: a rating is missing in ${counted(unrated.length, 'row')}, first at ${placeOf(unrated[0])}. The added columns are empty there.`,
    );

  const regressor = new KnnRegressor(mapper.model);
  const records = alignRatings(table, columns, written, mapper, options).map((ratings, row) => {
    const record = { ...table.rows[row]!.values };
    // Every cell of a CSV file is text, but its ratings are given back as the numbers that they were read as.
    if (table.tabular)
      columns.forEach((column, at) => (record[column] = Number.isNaN(written[row]![at]) ? null : written[row]![at]));
    const predicted = ratings.every(Number.isFinite) ? regressor.predict(ratings) : undefined;
    for (const rating of added) {
      const value = predicted?.[outputs.indexOf(rating)];
      record[rating] =
        value === undefined ? null : Number((toScale ? rescale(value, outputScale!, toScale) : value).toFixed(3));
    }
    return record;
  });
  return { columns: [...table.columns, ...added], records };
}
