import { readModel } from '#affect/model/model-folder';
import { loadBackend } from '#affect/network/backend';
import { loadModel } from '#affect/pool/runner';
import { FROM_SCRATCH, NO_DROPOUT, type Recipe, TUNE_ALL, TUNE_EMOTIONS, TUNE_HEAD } from '#learning/supervised/recipe';
import { trainModel } from '#learning/supervised/train-model';
import { canTuneEmotions } from '#learning/supervised/tune-emotions';
import type { EpochReport, Progress } from '#learning/training/trainer';
import { readLabelledFile } from '#learning/user-files/labelled-file';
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

function baseRecipe({ from, tune = 'head' }: TrainFlags, tunesEmotions: boolean): Recipe {
  if (!from) return FROM_SCRATCH;
  if (tunesEmotions) return TUNE_EMOTIONS[tune];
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
  const { out, seed, newHead, baselines } = flags;
  if (flags.tune && !flags.from) throw new UserError('--tune needs a model to start from. Name one with --from.');
  const data = await readLabelledFile(file, { ...flags, warn: say });
  const from =
    flags.from === undefined ? undefined : await (flags.from === 'default' ? loadModel({}) : readModel(flags.from));
  const tunesEmotions = from !== undefined && !newHead && canTuneEmotions(from, data);
  const recipe = recipeOf(flags, baseRecipe(flags, tunesEmotions));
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
    tunesEmotions,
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
