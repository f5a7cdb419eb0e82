import type { Admin } from 'kafkajs';
import { Gauge } from 'prom-client';
import { registry } from '#platform/metrics';
import { pause } from '#platform/repeat';
import type { Renewed } from './client.js';
import { type Layout, type Stage, STAGES } from './layout.js';

const POLL_MS = 200;

/** By partition. */
type Offsets = Map<number, number>;

const watched = new Set<Progress>();

new Gauge({
  name: 'moodwire_kafka_lag',
  help: 'Messages that a stage has yet to commit, over all its members. Absent while the broker is away.',
  labelNames: ['group', 'topic'],
  registers: [registry],
  async collect(): Promise<void> {
    const lags = await Promise.all([...watched].map((progress) => progress.lags().catch(() => [])));
    this.reset();
    for (const { stage, lag } of lags.flat()) this.set({ ...stage }, lag);
  },
});

/** How far each stage has got, read from the broker's offsets. */
export class Progress {
  constructor(
    private readonly admin: Renewed<Admin>,
    private readonly layout: Layout,
  ) {
    watched.add(this);
  }

  /** Read upstream first, so that a message on the move is counted twice and not missed. */
  async lags(): Promise<{ stage: Stage; lag: number }[]> {
    const lags = [];
    for (const stage of STAGES) lags.push({ stage, lag: (await this.lagOf(stage)).lag });
    return lags;
  }

  /** Waits for each stage in turn to reach what its topic held when the stage before had finished. */
  async settled(signal?: AbortSignal): Promise<void> {
    for (const stage of STAGES) {
      for (let state = await this.lagOf(stage); state.lag > 0; state = await this.lagOf(stage, state.ends)) {
        await pause(POLL_MS, signal);
        signal?.throwIfAborted();
      }
    }
  }

  close(): void {
    watched.delete(this);
  }

  private lagOf({ topic, group }: Stage, fixedEnds?: Offsets): Promise<{ lag: number; ends: Offsets }> {
    const { name } = this.layout.topics[topic];
    return this.admin.use(async (admin) => {
      const [committed] = await admin.fetchOffsets({ groupId: this.layout.groupId(group, topic), topics: [name] });
      const done: Offsets = new Map(committed?.partitions.map(({ partition, offset }) => [partition, Number(offset)]));
      const bounds = await admin.fetchTopicOffsets(name);
      const ends = fixedEnds ?? new Map(bounds.map(({ partition, high }) => [partition, Number(high)]));
      let lag = 0;
      for (const { partition, low } of bounds) {
        lag += Math.max(0, (ends.get(partition) ?? 0) - Math.max(done.get(partition) ?? 0, Number(low)));
      }
      return { lag, ends };
    });
  }
}
