import { setTimeout as sleep } from 'node:timers/promises';
import pidusage from 'pidusage';
import type { Summary } from '#contracts/figures';
import { ROLES, settingsSchema } from '#platform/settings/settings';
import { openKafkaTransport } from '#stream/kafka/kafka-transport';
import type { Transport } from '#stream/transport';
import { type Cluster, startCluster } from '../test/support/cluster.js';
import { kcat } from '../test/support/kafka.js';
import type { Server } from '../test/support/server.js';
import { until } from '../test/support/until.js';
import { linesOf, whileViewed } from './load.js';
import { type BenchContext, type Measurement, throughput } from './measurement.js';
import { expectIncident, watchAsUsual } from './monitors.js';

const SIZES = { warmUpPosts: 30_000, posts: 120_000, idleSeconds: 20, overloadSeconds: 30 };

type ByProcess = Record<string, number>;

/** A broker, a store and one process for each role, all on this machine's cores. */
class Rig {
  sent = 0;

  constructor(
    private readonly cluster: Cluster,
    private readonly servers: Record<string, Server>,
    readonly transport: Transport,
    private readonly tweets: string[],
  ) {}

  get api(): Server {
    return this.servers.api!;
  }

  lines(count: number): string {
    const firstId = this.sent;
    const texts = Array.from({ length: count }, () => this.tweets[this.sent++ % this.tweets.length]!);
    return linesOf('bench', texts, firstId);
  }

  async produce(lines: string): Promise<void> {
    await kcat(this.cluster.broker, ['-P', '-t', 'moodwire.input', '-X', 'sticky.partitioning.linger.ms=0'], lines);
  }

  /** Fails unless every post that was sent is counted. */
  async expectAllCounted(): Promise<void> {
    await until(async () => (await this.api.get<Summary>('/api/v1/summary')).posts === this.sent);
  }

  /** CPU time so far in milliseconds, or resident memory in bytes. */
  async usage(field: 'ctime' | 'memory'): Promise<ByProcess> {
    const services = Object.entries(this.servers).map(([role, { pid }]) => [role, pid] as const);
    const pids = [...services, ['broker', this.cluster.broker.pid()], ['store', this.cluster.store.pid()]] as const;
    return Object.fromEntries(await Promise.all(pids.map(async ([name, pid]) => [name, (await pidusage(pid))[field]])));
  }

  async during(work: () => Promise<unknown>): Promise<{ seconds: number; cpuMs: ByProcess }> {
    const before = await this.usage('ctime');
    const startedAt = performance.now();
    await work();
    const seconds = (performance.now() - startedAt) / 1000;
    const after = Object.entries(await this.usage('ctime'));
    return { seconds, cpuMs: Object.fromEntries(after.map(([name, ms]) => [name, ms - before[name]!])) };
  }
}

/** Peak memory of each service in the middle and the last third of the overload: equal means flat. */
async function overload(rig: Rig, postsPerSecond: number, seconds: number): Promise<Measurement[]> {
  const samples: ByProcess[] = [];
  const startedAt = performance.now();
  for (let second = 1; second <= seconds; second++) {
    await rig.produce(rig.lines(Math.round(postsPerSecond)));
    await sleep(Math.max(0, startedAt + second * 1000 - performance.now()));
    samples.push(await rig.usage('memory'));
  }
  const offered = (postsPerSecond * seconds) / ((performance.now() - startedAt) / 1000);
  const third = Math.floor(seconds / 3);
  const peak = (role: string, some: ByProcess[]): number => Math.max(...some.map((sample) => sample[role]!)) / 2 ** 20;
  return [
    { name: 'Overload: offered', value: offered, unit: 'posts/s' },
    { name: 'Overload: backlog at the end', value: await rig.transport.backlog(), unit: 'posts' },
    ...ROLES.flatMap((role) => [
      { name: `Overload: ${role} memory, middle third`, value: peak(role, samples.slice(third, -third)), unit: 'MiB' },
      { name: `Overload: ${role} memory, last third`, value: peak(role, samples.slice(-third)), unit: 'MiB' },
    ]),
  ];
}

async function measure(rig: Rig, peer: number, sizes: typeof SIZES): Promise<Measurement[]> {
  const pass = async (lines: string): Promise<void> => {
    await rig.produce(lines);
    await rig.transport.settled();
  };
  await pass(rig.lines(sizes.warmUpPosts));
  await rig.expectAllCounted();

  const lines = rig.lines(sizes.posts);
  const busy = await whileViewed(rig.api, () => rig.during(() => pass(lines)));
  await rig.expectAllCounted();
  await expectIncident(rig.api);
  const postsPerSecond = sizes.posts / busy.seconds;
  const cpuSeconds = Object.values(busy.cpuMs).reduce((sum, ms) => sum + ms) / 1000;

  // The first seconds after a load hold its garbage collection, which is not idling.
  await sleep((sizes.idleSeconds / 2) * 1000);
  const idle = await rig.during(() => sleep(sizes.idleSeconds * 1000));

  return [
    ...throughput('Kafka to stored', { posts: sizes.posts, seconds: busy.seconds, cpuSeconds }, peer),
    ...Object.entries(busy.cpuMs).map(([name, ms]) => ({
      name: `Kafka to stored, CPU of the ${name}`,
      value: (ms * 1000) / sizes.posts,
      unit: 'µs/post',
    })),
    ...ROLES.map((role) => ({
      name: `Idle: ${role}`,
      value: idle.cpuMs[role]! / idle.seconds / 10,
      unit: '% of a core',
    })),
    ...(await overload(rig, 2 * postsPerSecond, sizes.overloadSeconds)),
  ];
}

export async function run(context: BenchContext, sizes = SIZES): Promise<Measurement[]> {
  const peer = await context.peerPostsPerSecond();
  const cluster = await startCluster();
  let transport: Transport | undefined;
  try {
    const servers = await Promise.all(ROLES.map(async (role) => [role, await cluster.serve(role)] as const));
    transport = await openKafkaTransport(settingsSchema.parse({ kafka: cluster.broker.address }));
    const rig = new Rig(cluster, Object.fromEntries(servers), transport, context.tweets);
    await watchAsUsual(rig.api, context.tweets);
    return await measure(rig, peer, sizes);
  } finally {
    await transport?.close();
    await cluster.stop();
    pidusage.clear();
  }
}
