import type { Command } from 'commander';
import type { NewsColumns } from '#learning/news/labelled-news';
import { say, sheetOption } from '../learning/options.js';

export function register(program: Command): void {
  program
    .command('train-news')
    .description('fit the news score to your own verdicts or labelled articles')
    .argument('<file>', 'a CSV, TSV, xlsx or JSON file, such as the export of verdicts, or - for standard input')
    .requiredOption('--out <file>', 'where to write the model, for --news-model')
    .option('--title <column>', 'the column of the headlines (default: found by its name)')
    .option('--text <column>', 'the column of the bodies, if there is one (default: found by its name)')
    .option('--label <column>', 'the column of the labels (default: verdict or label)')
    .option('--non-factual <labels>', 'the labels that mark non-factual news, with commas', (list) => list.split(','))
    .addOption(sheetOption())
    .action(async (file: string, options: NewsColumns & { out: string }) => {
      const { trainNewsModel } = await import('#learning/news/train-news-model');
      const { openWriter } = await import('#formats/writer');
      const reports = await trainNewsModel(file, options, say);
      await (await openWriter(undefined)).write(reports);
      say(`Wrote ${options.out}. Give it to serve or score with --news-model.`);
    });
}
