import type { Command } from 'commander';
import { withServeOptions } from './serve.command.js';

export function register(program: Command): void {
  const command = program
    .command('doctor')
    .description('check what serve would need, given the same flags; change nothing');
  withServeOptions(command).action(async (flags: Record<string, unknown>) => {
    const { diagnose } = await import('../doctor/diagnose.js');
    const isWell = await diagnose(flags);
    // A connection that never answered may still be open.
    process.exit(isWell ? 0 : 1);
  });
}
