import { type Command, Option } from 'commander';
import type { LabelledFileOptions } from '#learning/user-files/labelled-file';
import { parseScale } from '#learning/user-files/scale';
import { sheetOption } from './options.js';

export interface LabelledFlags extends Omit<LabelledFileOptions, 'warn'> {
  json?: boolean;
}

/** What `train` and `evaluate` share: a labelled file in, a report out. */
export function withLabelledInput(command: Command): Command {
  return command
    .argument('<file>', 'a CSV, TSV, xlsx or JSON file of labelled texts, or - for standard input')
    .option('--text <column>', 'the column of the texts (default: found by its name)')
    .option('--label <column>', 'the column of the classes or scores; several columns of scores with commas', 'label')
    .addOption(
      new Option('--task <task>', 'what the labels are (default: told from them)').choices(['classify', 'regress']),
    )
    .option(
      '--scale <low..high>',
      "convert the scores from this scale to Moodwire's: -1..1 for VAD, else 0..1",
      parseScale,
    )
    .addOption(sheetOption())
    .option('--skip-unlabelled', 'leave out rows with an empty label')
    .option('--json', 'print the report as JSON, also on a terminal');
}
