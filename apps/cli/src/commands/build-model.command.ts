import { type Command, Option } from 'commander';
import type { Progress } from '#learning/training/trainer';
import { packagePath } from '#platform/package-path';

interface Flags {
  corpora: string;
  model: string;
  work: string;
  figures?: boolean;
}

const CLEAR_LINE = '\r\x1b[K';

function showProgress({ epoch, done, total, loss }: Progress): void {
  if (!process.stderr.isTTY) return;
  process.stderr.write(
    done === total ? CLEAR_LINE : `${CLEAR_LINE}epoch ${epoch}: ${done} of ${total}, loss ${loss.toFixed(4)}`,
  );
}

async function run({ corpora, model, work, figures }: Flags): Promise<void> {
  const { startBuild } = await import('#learning/shipped/build');
  const build = await startBuild({ corpora, work, say: console.error, onProgress: showProgress });
  if (figures) {
    const { cardFigures } = await import('#learning/shipped/card/card-figures');
    console.log(await cardFigures(model, build));
    return;
  }
  const { buildModel } = await import('#learning/shipped/build-model');
  await buildModel(model, build);
  console.error(`Wrote ${model}. The same command with --figures measures it on the test splits.`);
}

export function register(program: Command): void {
  program
    .command('build-model')
    .description('train the shipped model from its recipe, or print the figures of its card')
    .addOption(new Option('--corpora <dir>', 'the folder of corpora').env('MOODWIRE_CORPORA').makeOptionMandatory())
    .addOption(
      new Option('--model <dir>', 'the model to write or measure').default(
        packagePath('models/default'),
        'the shipped one',
      ),
    )
    .option('--work <dir>', 'where checkpoints are kept, so that a run can resume', '.moodwire/build-model')
    .option('--figures', 'measure the model on the test splits, beside its teacher and VADER')
    .action(run);
}
