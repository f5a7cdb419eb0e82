import type { Command } from 'commander';

/** The flags that say how to read a file. */
export function withColumnOptions(command: Command): Command {
  return command
    .option('--text <column>', 'the column of the text; a number if the file has no header')
    .option('--id <column>', "the column of the post's id")
    .option('--time <column>', 'the column of the time of posting')
    .option('--author <column>', 'the column of the author')
    .option('--sheet <name>', "a workbook's sheet")
    .option('--encoding <name>', 'of text that is not Unicode, such as windows-1250 (default: detected)');
}
