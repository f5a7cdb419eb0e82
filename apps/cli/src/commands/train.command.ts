import { type Command, Option } from 'commander';
import { withLabelledInput } from '../learning/labelled-input.js';
import { numberBetween, wholeBetween } from '../learning/options.js';
import type { TrainFlags } from '../learning/run-training.js';

export function register(program: Command): void {
  const ofNewNetwork = (flags: string, description: string): Option => new Option(flags, description).conflicts('from');
  const rate = numberBetween(0, 0.95);
  withLabelledInput(program.command('train').description('train a model on your own labelled texts'))
    .requiredOption('--out <dir>', 'the folder to write the model to; run the same command again to resume')
    .option('--from <model>', 'start from the encoder of "default" or of a model folder')
    .addOption(
      new Option('--tune <part>', 'with --from, what learns (default: head; with --soft, all)').choices([
        'head',
        'all',
      ]),
    )
    .option('--new-head', 'with --from, learn labels that are emotions as classes of your own')
    .addOption(
      new Option('--soft', "with --from, learn a teacher's answers, in the shape that score prints").conflicts([
        'label',
        'task',
        'scale',
        'newHead',
        'baselines',
      ]),
    )
    .addOption(ofNewNetwork('--network <kind>', 'one direction or both (default: bilstm)').choices(['lstm', 'bilstm']))
    .addOption(
      ofNewNetwork('--embeddings <kind>', 'how the word vectors start (default: glove)').choices(['glove', 'random']),
    )
    .addOption(
      ofNewNetwork('--pooling <kind>', 'what the head reads (default: max-attention)').choices([
        'max-attention',
        'last',
      ]),
    )
    .addOption(ofNewNetwork('--hidden <units>', 'for each direction (default: 48)').argParser(wholeBetween(4, 1024)))
    .addOption(
      ofNewNetwork('--max-tokens <count>', 'longer texts are cut (default: 64)').argParser(wholeBetween(4, 2048)),
    )
    .option('--recurrent-dropout <rate>', '(default: 0.2)', rate)
    .option('--output-dropout <rate>', '(default: 0.3, or 0.1 for a head)', rate)
    .option('--no-dropout', 'no dropout of any kind')
    .option('--no-weighted-loss', 'count each row alike, where by default each class counts alike')
    .option(
      '--epochs <count>',
      'the most passes over the rows (default: 40, or 100 for a head)',
      wholeBetween(1, 10_000),
    )
    .option(
      '--patience <epochs>',
      'stop after this many without progress (default: 2 to 5, or 8 for a head)',
      wholeBetween(1, 10_000),
    )
    .option('--batch-size <rows>', '(default: 64)', wholeBetween(1, 4096))
    .option('--learning-rate <rate>', "Adam's (default: 0.008, or 0.003 with --from)", numberBetween(0.000001, 1))
    .option(
      '--seed <number>',
      'decides the split, the first weights and the order of the rows',
      wholeBetween(0, 2 ** 31),
      1,
    )
    .option('--baselines', 'also report tf-idf with a random forest and with a support vector machine')
    .action(async (file: string, flags: TrainFlags) => {
      const { runTraining } = await import('../learning/run-training.js');
      await runTraining(file, flags);
    });
}
