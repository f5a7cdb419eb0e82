import type { Topic, Topics } from './topics.js';

export interface ConsumeOptions {
  /** Members of a group share the messages. Without one, each consumer gets every message sent after it joined. */
  group?: string;
  /** A batch closes at this size, or when its first message is `maxAgeMs` old. */
  maxSize: number;
  maxAgeMs: number;
  /**
   * Full batches in hand at once; there may be more small ones. They are handed over in order, and with 1, each ends
   * before the next begins.
   */
  concurrency: number;
}

export type BatchHandler<T extends Topic> = (batch: Topics[T][]) => Promise<void>;

/** Stops taking work, and resolves when the work in hand is done. */
export type Stop = () => Promise<void>;

/** Too much is waiting already. Nothing was taken; send it again later. */
export class BackloggedError extends Error {}

/** How services meet: Kafka in a cluster, queues in one process. Also the injection token. */
export abstract class Transport {
  /**
   * Resolves once the messages are durable: acknowledged by the broker, or handled by the last stage in process.
   * Calls that overlap keep their order for each post.
   */
  abstract send<T extends Topic>(topic: T, messages: Topics[T][]): Promise<void>;

  /** Delivery is at least once: a batch counts as done only when `handle` resolves. */
  abstract consume<T extends Topic>(topic: T, options: ConsumeOptions, handle: BatchHandler<T>): Promise<Stop>;

  /** Runs `job` in one process of all those that ask under this name. Its signal aborts when the turn ends. */
  abstract runOnce(name: string, job: (signal: AbortSignal) => Promise<void>): Promise<Stop>;

  /** Resolves when everything that was sent before the call has passed the last stage. */
  abstract settled(signal?: AbortSignal): Promise<void>;

  /** How many messages have not passed the last stage yet. Rejects while the broker is away. */
  abstract backlog(): Promise<number>;

  /** Lets go of the old messages that every reader has passed, where the transport keeps any. */
  abstract forgetRead(): Promise<void>;

  abstract close(): Promise<void>;
}
