import type { Command } from 'commander';
import { corporaOption, say } from '../learning/options.js';

export function register(program: Command): void {
  program
    .command('build-news-model')
    .description('fit the shipped news model on the public corpora, and measure it and the triage queue')
    .addOption(corporaOption())
    .option('--out <file>', 'the model to write (default: the shipped one)')
    .option('--docs <file>', 'put the figures into this page instead of printing them')
    .action(async ({ corpora, out, docs }: { corpora: string; out?: string; docs?: string }) => {
      const { SHIPPED_NEWS_MODEL } = await import('#affect/news/news-model');
      const { buildNewsModel, putFigures } = await import('#learning/news/build-news-model');
      const figures = await buildNewsModel(corpora, out ?? SHIPPED_NEWS_MODEL, say);
      if (docs) await putFigures(docs, figures);
      else console.log(figures);
    });
}
