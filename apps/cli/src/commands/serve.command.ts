import type { Command } from 'commander';

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function withServeOptions(command: Command): Command {
  return command
    .option('--demo', 'play an invented stream, in a data folder of its own')
    .option('--source <spec>', 'bluesky, mastodon:HOST, x, rss:URL or file:PATH; may be repeated', collect)
    .option('--data <dir>', 'where the embedded store lives (default: .moodwire)')
    .option('--host <host>', 'the address to listen on (default: 127.0.0.1)')
    .option('--port <port>', 'the port to listen on (default: 4100)')
    .option('--engine <engine>', 'auto, cpu, gpu or tensorflow (default: auto)')
    .option('--model <dir>', 'a model folder (default: the shipped model)')
    .option('--news-model <file>', 'a model from train-news (default: the shipped one)')
    .option('--role <roles>', 'some of ingest,scorer,triage,writer,api (default: all)')
    .option('--kafka <brokers>', 'use Kafka: host:port, separated by commas')
    .option('--clickhouse <url>', 'use a ClickHouse server')
    .option('--config <file>', 'a YAML or JSON file of settings');
}

export function register(program: Command): void {
  const command = program.command('serve').description('run the pipeline, the API and the dashboard');
  withServeOptions(command).action(async (flags: Record<string, unknown>) => {
    const { loadSettings } = await import('#platform/settings/load-settings');
    const settings = loadSettings(flags, process.env);
    const { serve } = await import('../serve/serve.js');
    await serve(settings);
  });
}
