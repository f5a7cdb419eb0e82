import { activate } from '#affect/model/heads';
import { type Model, modelId } from '#affect/model/manifest';
import { createVadMapper } from '#affect/model/vad-map';
import { isOwnModel } from '#affect/own-model';
import type { EngineOptions } from '#affect/pool/runner';
import { openPredictor } from '#affect/predictor';
import { VAD_DIMENSIONS } from '#contracts/emotions';
import { findColumn, listOfNames } from '#formats/columns';
import { UserError } from '#platform/user-error';
import { classificationReport } from '../metrics/classification.js';
import { indexOfLargest } from '../metrics/statistics.js';
import { classKey } from '../user-files/labelled-file.js';
import { ratingOf } from '../user-files/rating-columns.js';
import { isOutside, ownScale, scaleText } from '../user-files/scale.js';
import type { Warn } from '../user-files/table.js';
import { type Dataset, knownValues, type Task } from './dataset.js';
import { regressionReport, type Report } from './report.js';

export interface EvaluateOptions extends EngineOptions {
  /** Lets the model choose only among the classes that the data holds, as benchmarks of a few emotions do. */
  amongLabels?: boolean;
  warn: Warn;
}

/** A model of the user's own settles the task. An emotion model serves both, so the labels may tell. */
export function taskOf({ manifest }: Model, asked: Task | undefined): Task | undefined {
  if (!isOwnModel(manifest)) return asked;
  const task = manifest.heads[0]!.kind === 'regression' ? 'regress' : 'classify';
  if (asked && asked !== task) throw new UserError(`The model was trained with --task ${task}, not ${asked}.`);
  return task;
}

/** For each text, the values of each head by its name. */
async function predictHeads(
  model: Model,
  { rows }: Dataset,
  options: EngineOptions,
): Promise<Record<string, number[]>[]> {
  const predictor = await openPredictor(options);
  const logits = await predictor.predict(rows.map(({ text }) => text)).finally(() => predictor.close());
  return rows.map((_, row) =>
    Object.fromEntries(model.manifest.heads.map((head) => [head.name, activate(head, logits[head.name]![row]!, 0)])),
  );
}

async function evaluateClasses(model: Model, data: Dataset, options: EvaluateOptions): Promise<Report> {
  const { heads } = model.manifest;
  const head = heads.find(({ name }) => name === 'emotions') ?? heads[0]!;
  const names = data.labels.map((label) => head.labels.find((known) => classKey(known) === classKey(label)) ?? label);
  const unknown = names.filter((name) => !head.labels.includes(name));
  const mismatch = `The model does not know ${listOfNames(unknown)}; its classes are ${listOfNames(head.labels)}.`;
  if (unknown.length === names.length)
    throw new UserError(`${mismatch} Pass another with --model, or make one with moodwire train.`);
  if (unknown.length > 0) options.warn(`${mismatch} Their rows count as misses.`);

  const choices = head.labels.filter((label) => !options.amongLabels || names.includes(label));
  const predicted = (await predictHeads(model, data, options)).map(
    (values) => choices[indexOfLargest(choices.map((label) => values[head.name]![head.labels.indexOf(label)]!))]!,
  );
  return classificationReport(
    data.rows.map(({ targets }) => names[indexOfLargest(targets)]!),
    predicted,
  );
}

async function evaluateScores(model: Model, data: Dataset, options: EvaluateOptions): Promise<Report> {
  const { heads, vadMap } = model.manifest;
  const head = heads.find(({ name }) => name === 'intensity') ?? heads[0]!;
  const hasVad = vadMap !== undefined || heads.some(({ name }) => name === 'vad');
  const outputs = [...head.labels, ...(hasVad ? VAD_DIMENSIONS : [])];
  const names = data.labels.map((column, label) => {
    const name =
      outputs.length === 1 && data.labels.length === 1
        ? outputs[0]
        : (findColumn(outputs, column) ?? findColumn(outputs, ratingOf(column) ?? column));
    if (name === undefined) {
      throw new UserError(
        `The model has no score for the column ${listOfNames([column])}. Name the column after one of ${listOfNames(outputs)}.`,
      );
    }
    if (head.name === 'intensity' && knownValues(data.rows, label).some((value) => isOutside(value, ownScale(name)))) {
      throw new UserError(
        `The model gives ${name} as ${scaleText(ownScale(name))}, and the file uses another scale. State it, as in --scale 1..9.`,
      );
    }
    return name;
  });
  const mapVad = createVadMapper(model);
  const predictions = (await predictHeads(model, data, options)).map((values) => {
    const all = [...values[head.name]!, ...mapVad(values[head.name]!, values.vad)];
    return names.map((name) => all[outputs.indexOf(name)]!);
  });
  return regressionReport(data.labels, data.rows, predictions);
}

/** Runs the model, which `options.modelDir` must hold, on the fast engine. */
export async function evaluateModel(
  model: Model,
  data: Dataset,
  options: EvaluateOptions,
): Promise<Report & { model: string }> {
  const report = await (data.task === 'classify' ? evaluateClasses : evaluateScores)(model, data, options);
  return { model: modelId(model.manifest), ...report };
}

/** How near a model's served values are to soft labels, which have a target for each of its outputs. */
export async function evaluateAgreement(
  model: Model,
  data: Dataset,
  options: EngineOptions,
): Promise<Report & { model: string }> {
  const mapVad = createVadMapper(model);
  const predictions = (await predictHeads(model, data, options)).map((values) =>
    Object.values(values.vad ? { ...values, vad: mapVad(values.intensity!, values.vad) } : values).flat(),
  );
  const { scores, ...means } = regressionReport(data.labels, data.rows, predictions);
  return { model: modelId(model.manifest), ...means, scores: scores.filter(({ rows }) => rows > 0) };
}
