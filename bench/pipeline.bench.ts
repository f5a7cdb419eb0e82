import { startServer } from '../test/support/server.js';
import { frameDelays } from './frame-delays.js';
import { flood, whileViewed } from './load.js';
import { type BenchContext, costOf, type Measurement, percentile, throughput } from './measurement.js';
import { expectIncident, watchAsUsual } from './monitors.js';

const WARM_UP_POSTS = 5000;

function delayFigures(view: string, delays: number[]): Measurement[] {
  return Object.entries({ median: 0.5, p99: 0.99 }).map(([name, share]) => ({
    name: `post to frame at 1,000/s, ${view} (${delays.length} posts), ${name}`,
    value: percentile(delays, share),
    unit: 'ms',
  }));
}

export async function run({ tweets, scratch, peerPostsPerSecond }: BenchContext): Promise<Measurement[]> {
  const peer = await peerPostsPerSecond();
  const server = await startServer({ dataDir: scratch });
  try {
    await watchAsUsual(server, tweets);
    await flood(server, 'warm-up', tweets.slice(-WARM_UP_POSTS));
    const { all, monitored } = await frameDelays(server, tweets, 'm0');
    const { result, peakBytes } = await costOf(server.pid, () =>
      whileViewed(server, () => flood(server, 'flood', tweets)),
    );
    await expectIncident(server);
    return [
      ...throughput('HTTP to stored and counted', result, peer),
      { name: 'from the last answer to the full count', value: result.trailSeconds, unit: 's' },
      { name: "the server's peak memory meanwhile", value: peakBytes / 1e6, unit: 'MB' },
      ...delayFigures('all', all),
      ...delayFigures('a monitor', monitored),
    ];
  } finally {
    await server.stop();
  }
}
