import { type Command, Option } from 'commander';
import { OUTPUT_FORMATS, type OutputFormat, openWriter } from '#formats/writer';
import type { MapOptions } from '#learning/mapping/map-file';
import { parseScale } from '#learning/user-files/scale';
import { say, sheetOption } from '../learning/options.js';

export function register(program: Command): void {
  program
    .command('map')
    .description('add valence, arousal and dominance to ratings of five emotions, or the reverse')
    .argument('<file>', 'a CSV, TSV, xlsx or JSON file of ratings, or - for standard input')
    .addOption(new Option('--to <format>', 'the ratings to add').choices(['vad', 'emotions']).makeOptionMandatory())
    .option('--fit <file>', 'learn the mapping from items that are rated both ways')
    .option(
      '--scale <low..high>',
      "of the file's ratings, such as 1..9 (default: the usual scale that they lie on)",
      parseScale,
    )
    .option(
      '--to-scale <low..high>',
      'of the added ratings (default: that of --fit, else -1..1 for VAD and 0..1 for emotions)',
      parseScale,
    )
    .addOption(sheetOption())
    .addOption(new Option('--format <format>', 'default: a table on a terminal, else jsonl').choices(OUTPUT_FORMATS))
    .action(async (file: string, flags: Omit<MapOptions, 'warn'> & { format?: OutputFormat }) => {
      const { mapFile } = await import('#learning/mapping/map-file');
      const { columns, records } = await mapFile(file, { ...flags, warn: say });
      await (await openWriter(flags.format, { columns })).write(records);
    });
}
