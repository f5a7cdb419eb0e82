import type { Command } from 'commander';
import type { RestoreOptions } from '../backup/restore-store.js';

export function register(program: Command): void {
  program
    .command('restore')
    .description('fill an empty store from a backup; it never overwrites data')
    .argument('<file>', 'a file from moodwire backup')
    .option('--data <dir>', 'the data folder (default: .moodwire)')
    .option('--clickhouse <url>', 'restore into a ClickHouse server')
    .option('--config <file>', "the server's file of settings")
    .option('--check', 'only read the backup through, and say what it holds')
    .action(async (file: string, options: RestoreOptions) => {
      const { restoreStore } = await import('../backup/restore-store.js');
      await restoreStore(file, options);
    });
}
