import type { Consumer, PartitionAssigner } from 'kafkajs';
import { repeat } from '#platform/repeat';
import type { Groups } from './groups.js';
import { AssignerProtocol } from './kafkajs.js';

/** The share of a session after which a silent broker ends the turn: before it could give the turn to another. */
const LEASE_SHARE = 0.8;

/** These members read nothing. They are there to elect a leader. */
const assignNothing: PartitionAssigner = () => {
  const [name, version, userData] = ['moodwire-turn', 0, Buffer.alloc(0)];
  const memberAssignment = AssignerProtocol.MemberAssignment.encode({ version, assignment: {}, userData });
  return {
    name,
    version,
    assign: ({ members }) => Promise.resolve(members.map(({ memberId }) => ({ memberId, memberAssignment }))),
    protocol: ({ topics }) => ({
      name,
      metadata: AssignerProtocol.MemberMetadata.encode({ version, topics, userData }),
    }),
  };
};

/** Runs a job in the leader of a group. Kafka keeps a leader for as long as it stays, whoever else comes and goes. */
export class Turn {
  private isLeader = false;
  private lease?: NodeJS.Timeout;
  private current?: AbortController;
  private running: Promise<void> = Promise.resolve();
  private readonly leaving = new AbortController();
  private readonly left: Promise<void>;
  private isStopping = false;

  constructor(
    private readonly groups: Groups,
    private readonly where: { groupId: string; topic: string },
    private readonly job: (signal: AbortSignal) => Promise<void>,
  ) {
    const config = { partitionAssigners: [assignNothing] };
    this.left = groups.stayIn({ ...where, config, watch: (consumer) => this.watch(consumer) }, this.leaving.signal);
  }

  /** The job ends before the group is left, so the next leader never overlaps it. */
  async stop(): Promise<void> {
    this.isStopping = true;
    this.end();
    await this.running;
    this.leaving.abort();
    await this.left;
  }

  private watch(consumer: Consumer): void {
    const { GROUP_JOIN, HEARTBEAT, REBALANCING, STOP } = consumer.events;
    consumer.on(GROUP_JOIN, ({ payload }) => {
      this.isLeader = payload.isLeader;
      this.renew();
    });
    consumer.on(HEARTBEAT, () => this.renew());
    consumer.on(REBALANCING, () => this.current && this.renew());
    consumer.on(STOP, () => this.end());
  }

  private renew(): void {
    if (!this.isLeader || this.isStopping) return this.end();
    clearTimeout(this.lease);
    this.lease = setTimeout(() => this.end(), this.groups.sessionMs * LEASE_SHARE);
    if (this.current) return;

    const { signal } = (this.current = new AbortController());
    this.running = this.running.then(() => this.runJob(signal));
  }

  /** A job that fails is tried again. One that finishes keeps the turn, and does not run again in it. */
  private async runJob(signal: AbortSignal): Promise<void> {
    const ended = new Promise((resolve) => signal.addEventListener('abort', resolve));
    await repeat(this.where.groupId, signal, async () => {
      await this.job(signal);
      await ended;
    });
  }

  private end(): void {
    clearTimeout(this.lease);
    this.current?.abort();
    this.current = undefined;
  }
}
