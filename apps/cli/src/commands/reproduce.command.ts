import { type Command, Option } from 'commander';
import { BENCHMARK_NAMES, METHOD_NAMES } from '#learning/experiments/plan';
import type { ReproduceOptions } from '#learning/experiments/reproduce';
import { corporaOption, say, someOf, wholeBetween } from '../learning/options.js';

export function register(program: Command): void {
  program
    .command('reproduce')
    .description("run the two papers' experiments; run it again to resume")
    .addOption(corporaOption())
    .option('--out <dir>', 'where the results and the tables go', '.moodwire/results')
    .option('--work <dir>', 'where models that are made on the way are kept', '.moodwire/reproduce')
    .option('--seeds <count>', 'runs of each cell; the paper has 10', wholeBetween(1, 100), 3)
    .addOption(
      new Option('--paper <part>', "only the first paper's tables, its news study, or the second paper").choices([
        '1',
        'news',
        '2',
      ]),
    )
    .option('--benchmarks <names>', `only some of ${BENCHMARK_NAMES.join(', ')}`, someOf(BENCHMARK_NAMES))
    .option('--methods <names>', `only some of ${METHOD_NAMES.join(', ')}`, someOf(METHOD_NAMES))
    .option('--stevenson <file>', "Stevenson et al.'s (2007) emotion ratings of the ANEW words, if you have them")
    .option('--tables-only', 'run nothing; write the tables from the results in --out')
    .action(async (flags: Omit<ReproduceOptions, 'log'>) => {
      const { reproduce } = await import('#learning/experiments/reproduce');
      const paper = flags.paper ?? ((flags.benchmarks ?? flags.methods) ? '1' : undefined);
      console.log(await reproduce({ ...flags, paper, log: say }));
    });
}
