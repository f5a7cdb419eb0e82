import { type Command, Option } from 'commander';
import type { ReadOptions } from '#contracts/intake';
import { UserError } from '#platform/user-error';
import { withColumnOptions } from '../files/column-options.js';
import { ServerClient, urlOption } from '../files/server-client.js';

interface ImportOptions extends ReadOptions {
  url: string;
  list?: boolean;
  undo?: string;
}

export function register(program: Command): void {
  const command = program
    .command('import')
    .description("send files' posts to a running server; running it again adds nothing twice")
    .argument('[files...]', 'files, folders of JSON files, or - for standard input')
    .addOption(urlOption())
    .option('--source <name>', 'the source of rows that name none; their ids must be unique in it');
  withColumnOptions(command)
    .option('--timezone <zone>', 'the zone of times that give none (default: UTC)')
    .addOption(new Option('--date-order <order>', 'how to read a date such as 01/02/03').choices(['dmy', 'mdy', 'ymd']))
    .option('--list', 'list the latest imports')
    .option('--undo <id>', "remove an import's posts")
    .action(async (files: string[], { url, list, undo, ...options }: ImportOptions) => {
      if ([files.length > 0, list, undo].filter(Boolean).length !== 1) {
        throw new UserError('give one of: the files to import, --list, or --undo ID');
      }
      const { importFile, listImports, undoImport } = await import('../files/import-file.js');
      const server = new ServerClient(url);
      if (list) await listImports(server);
      if (undo) await undoImport(server, undo);
      for (const file of files) await importFile(server, file, options);
    });
}
