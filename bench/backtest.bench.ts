import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Backtest } from '#contracts/incidents';
import { runCli, type Server, startServer } from '../test/support/server.js';
import type { BenchContext, Measurement } from './measurement.js';

const AIRLINES = ['American', 'Delta', 'Southwest', 'United', 'US Airways', 'Virgin America'];
const CROWD_LABELS = { negative: 'anger', neutral: 'neutral', positive: 'joy' };

/** Prints each incident, and gives their number for each airline. */
async function backtests(server: Server, labels: string): Promise<Measurement[]> {
  const measurements = [];
  for (const airline of AIRLINES) {
    const { incidents } = await server.get<Backtest>(`/api/v1/incidents/backtest?field=airline&value=${airline}`);
    for (const { history, from, to, title, summary } of incidents)
      console.log(`${labels}: ${title}, from ${from}, raised ${history[0]!.at}, to ${to}. ${summary}`);
    measurements.push({ name: `${airline}, by ${labels}`, value: incidents.length, unit: 'incidents' });
  }
  return measurements;
}

/** The airline tweets of February 2015, by the model's emotions and then by the crowd's labels. */
export async function run({ corpora }: Pick<BenchContext, 'corpora'>): Promise<Measurement[]> {
  const plain = join(corpora, 'airline/Tweets.csv');
  const server = await startServer();
  try {
    const columns = ['--text', 'text', '--id', 'tweet_id', '--time', 'tweet_created', '--author', 'name'];
    const file = existsSync(plain) ? plain : `${plain}.gz`;
    const { code, stderr } = await runCli(['import', file, '--url', server.url, '--source', 'airline', ...columns]);
    if (code !== 0) throw new Error(stderr);
    const byModel = await backtests(server, 'the model');
    for (const [label, emotion] of Object.entries(CROWD_LABELS)) {
      const where = { field: 'airline_sentiment', value: label };
      const { status, body } = await server.call('POST', '/api/v1/corrections', { emotion, where });
      if (status !== 201) throw new Error(JSON.stringify(body));
    }
    return [...byModel, ...(await backtests(server, 'the crowd'))];
  } finally {
    await server.stop();
  }
}
