import { readModel } from '#affect/model/model-folder';
import { loadBackend } from '#affect/network/backend';
import { loadModel } from '#affect/pool/runner';
import {
  DISTIL,
  FROM_SCRATCH,
  NO_DROPOUT,
  type Recipe,
  TUNE_ALL,
  TUNE_EMOTIONS,
  TUNE_HEAD,
} from '#learning/supervised/recipe';
import { type Learning, trainModel } from '#learning/supervised/train-model';
import { canTuneEmotions } from '#learning/supervised/tune-emotions';
import type { EpochReport, Progress } from '#learning/training/trainer';
import { readLabelledFile } from '#learning/user-files/labelled-file';
import { readSoftLabels } from '#learning/user-files/soft-labels';
import { UserError } from '#platform/user-error';
import type { LabelledFlags } from './labelled-input.js';
import { say } from './options.js';
import { printReport } from './print-report.js';

export interface TrainFlags
  extends
    LabelledFlags,
    Partial<Pick<Recipe, 'tune' | 'embeddings' | 'epochs' | 'patience' | 'batchSize' | 'learningRate'>> {
  out: string;
  from?: string;
  newHead?: boolean;
  soft?: boolean;
  network?: 'lstm' | 'bilstm';
  pooling?: Recipe['network']['pooling'];
  hidden?: number;
  maxTokens?: number;
  dropout: boolean;
  recurrentDropout?: number;
  outputDropout?: number;
  weightedLoss: boolean;
  seed: number;
  baselines?: boolean;
}

const CLEAR_LINE = '\r\x1b[K';

function baseRecipe({ from, tune }: TrainFlags, learns: Learning): Recipe {
  if (!from) return FROM_SCRATCH;
  if (learns === 'soft-labels') return DISTIL[tune ?? 'all'];
  if (learns === 'emotions') return TUNE_EMOTIONS[tune ?? 'head'];
  return tune === 'all' ? TUNE_ALL : TUNE_HEAD;
}

function recipeOf(flags: TrainFlags, base: Recipe): Recipe {
  const dropout = flags.dropout ? base.dropout : NO_DROPOUT;
  return {
    ...base,
    network: {
      hiddenSize: flags.hidden ?? base.network.hiddenSize,
      bidirectional: flags.network !== 'lstm',
      pooling: flags.pooling ?? base.network.pooling,
      maxTokens: flags.maxTokens ?? base.network.maxTokens,
    },
    embeddings: flags.embeddings ?? base.embeddings,
    dropout: {
      ...dropout,
      recurrent: flags.recurrentDropout ?? dropout.recurrent,
      output: flags.outputDropout ?? dropout.output,
    },
    weightedLoss: flags.weightedLoss,
    learningRate: flags.learningRate ?? base.learningRate,
    batchSize: flags.batchSize ?? base.batchSize,
    epochs: flags.epochs ?? base.epochs,
    patience: flags.patience ?? base.patience,
  };
}

export async function runTraining(file: string, flags: TrainFlags): Promise<void> {
  const { out, seed, newHead, soft, baselines } = flags;
  if ((flags.tune || soft) && !flags.from)
    throw new UserError(`--${soft ? 'soft' : 'tune'} needs a model to start from. Name one with --from.`);
  const from =
    flags.from === undefined ? undefined : await (flags.from === 'default' ? loadModel({}) : readModel(flags.from));
  const reading = { ...flags, warn: say };
  const data = await (from && soft
    ? readSoftLabels(file, from.manifest.heads, reading)
    : readLabelledFile(file, reading));
  const learns = soft ? 'soft-labels' : from && !newHead && canTuneEmotions(from, data) ? 'emotions' : 'new-head';
  const recipe = recipeOf(flags, baseRecipe(flags, learns));
  const backend = await loadBackend();
  say(`Using ${backend.description}.`);

  const { isTTY } = process.stderr;
  const onProgress = ({ epoch, done, total }: Progress): void => {
    if (isTTY) process.stderr.write(`${CLEAR_LINE}Epoch ${epoch}: ${Math.floor((100 * done) / total)}%`);
  };
  const onEpoch = ({ epoch, loss, score }: EpochReport): void => {
    const measure = data.task === 'classify' ? 'weighted F1' : 'standardised MSE';
    const development = score === undefined ? '' : `, development ${measure} ${Math.abs(score).toFixed(3)}`;
    say(`${isTTY ? CLEAR_LINE : ''}Epoch ${epoch}: loss ${loss.toFixed(3)}${development}`);
  };
  const report = await trainModel(data, {
    out,
    from,
    learns,
    baselines,
    recipe,
    seed,
    backend,
    onProgress,
    onEpoch,
    warn: say,
  });
  say(`Wrote ${report.model} to ${out}. Run it with: moodwire score --model ${out}`);
  await printReport(report, flags.json);
}
