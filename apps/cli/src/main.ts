#!/usr/bin/env node
import { Command } from 'commander';
import { packageManifest } from '#platform/package-path';
import { UserError } from '#platform/user-error';

const COMMANDS = [
  'serve',
  'doctor',
  'score',
  'import',
  'rescore',
  'dead-letters',
  'backup',
  'restore',
  'train',
  'train-news',
  'evaluate',
  'map',
  'corpora',
  'reproduce',
  'build-model',
  'build-news-model',
];

const { version, description } = packageManifest();
const program = new Command('moodwire').version(version).description(description);
// A mistake on the command line gets one line too, with its suggestion.
program.configureOutput({
  outputError: (message, write) => write(message.replace(/^error:/, 'moodwire:').replace('\n(', ' (')),
});

// Only the command that was asked for is loaded, which keeps start-up short.
const asked = COMMANDS.filter((name) => name === process.argv[2]);
for (const name of asked.length > 0 ? asked : COMMANDS) {
  const { register } = (await import(`./commands/${name}.command.js`)) as { register: (program: Command) => void };
  register(program);
}

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof UserError)) throw error;
  console.error(`moodwire: ${error.message}`);
  process.exit(1);
}
