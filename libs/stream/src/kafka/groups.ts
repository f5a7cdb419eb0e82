import type { Consumer, ConsumerConfig, ConsumerRunConfig } from 'kafkajs';
import { repeat } from '#platform/repeat';
import type { ClientFactory } from './client.js';

export interface Membership {
  groupId: string;
  topic: string;
  config?: Partial<ConsumerConfig>;
  run?: ConsumerRunConfig;
  /** Called with each new consumer, before it joins. */
  watch?: (consumer: Consumer) => void;
}

export class Groups {
  /** kafkajs sends heartbeats between fetches, so this is also the longest that a fetch waits. */
  readonly heartbeatMs: number;

  constructor(
    private readonly client: ClientFactory,
    readonly sessionMs: number,
  ) {
    this.heartbeatMs = Math.round(sessionMs / 5);
  }

  /** Stays in a group until `signal` aborts. kafkajs gives up on some faults, so every crash gets a new consumer. */
  stayIn(membership: Membership, signal: AbortSignal): Promise<void> {
    return repeat(`group ${membership.groupId}`, signal, () => this.attend(membership, signal));
  }

  private async attend({ groupId, topic, config, run, watch }: Membership, signal: AbortSignal): Promise<void> {
    const consumer = this.client().consumer({
      groupId,
      sessionTimeout: this.sessionMs,
      heartbeatInterval: this.heartbeatMs / 2,
      maxWaitTimeInMs: this.heartbeatMs,
      // Room for a megabyte from each partition: with less, the last ones starve under a backlog.
      maxBytes: 64 * 2 ** 20,
      metadataMaxAge: 60_000,
      allowAutoTopicCreation: false,
      retry: { retries: 5, restartOnFailure: () => Promise.resolve(false) },
      ...config,
    });
    let leave = (): void => undefined;
    const ended = new Promise<Error | undefined>((resolve) => {
      leave = () => resolve(undefined);
      consumer.on(consumer.events.CRASH, ({ payload }) => resolve(payload.error));
    });
    signal.addEventListener('abort', leave);
    watch?.(consumer);
    try {
      await consumer.connect();
      await consumer.subscribe({ topics: [topic], fromBeginning: true });
      if (!signal.aborted) await consumer.run(run);
      const crash = await ended;
      if (crash) throw crash;
    } finally {
      signal.removeEventListener('abort', leave);
      await consumer.disconnect();
    }
  }
}
