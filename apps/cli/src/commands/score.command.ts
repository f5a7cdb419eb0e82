import { type Command, Option } from 'commander';
import { withColumnOptions } from '../files/column-options.js';
import type { ScoreOptions } from '../files/score-file.js';

const collect = (text: string, earlier: string[] = []): string[] => [...earlier, text];

export function register(program: Command): void {
  const command = program
    .command('score')
    .description('score the posts of a file, or of standard input, without a server')
    .argument('[file]', 'a file, a folder of JSON files, or - for standard input')
    .option('--say <text>', 'score this text instead; may be repeated', collect)
    .option('--explain', 'add the words that drove each score; some 20 times the work')
    .addOption(
      new Option('--format <format>', 'by default a table on a terminal, else jsonl').choices([
        'table',
        'jsonl',
        'csv',
      ]),
    )
    .addOption(new Option('--engine <engine>').choices(['auto', 'cpu', 'gpu', 'tensorflow']).env('MOODWIRE_ENGINE'))
    .addOption(new Option('--model <dir>', 'a model folder (default: the shipped model)').env('MOODWIRE_MODEL'))
    .addOption(
      new Option('--news-model <file>', 'a model from train-news (default: the shipped one)').env(
        'MOODWIRE_NEWS_MODEL',
      ),
    );
  withColumnOptions(command).action(async (file: string | undefined, options: ScoreOptions) => {
    if (options.engine !== 'gpu' && options.engine !== 'tensorflow')
      (await import('#affect/pool/worker-pool')).WorkerPool.startEarly();
    const { scoreFile } = await import('../files/score-file.js');
    await scoreFile(file, options);
  });
}
