import type { Command } from 'commander';
import type { BackupOptions } from '../backup/back-up.js';

export function register(program: Command): void {
  program
    .command('backup')
    .description('write the whole store to one file, whether or not the server is running')
    .argument('<file>', 'the backup to write, such as moodwire.backup')
    .option('--data <dir>', 'the data folder (default: .moodwire)')
    .option('--url <server>', 'ask this server for it, with the token in MOODWIRE_TOKEN')
    .option('--clickhouse <url>', 'read a ClickHouse server')
    .option('--config <file>', "the server's file of settings")
    .option('--force', 'replace the file if it exists')
    .action(async (file: string, options: BackupOptions) => {
      const { backUp } = await import('../backup/back-up.js');
      await backUp(file, options);
    });
}
