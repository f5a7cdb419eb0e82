import { pause, repeat } from '#platform/repeat';
import { BatchQueue } from './batch-queue.js';
import type { Topic, Topics } from './topics.js';
import { type BatchHandler, type ConsumeOptions, type Stop, Transport } from './transport.js';

const QUEUE_CAPACITY = 50_000;
/** Every later stage answers a send to one of these, so their queues hold all that is unfinished. */
const ENTRY_TOPICS = ['input', 'posts', 'dead-letters'] as const;

/** Nothing here is durable, so a send resolves only when the last stage has stored it. */
export class InProcessTransport extends Transport {
  private readonly shared = new Map<Topic, BatchQueue<unknown>>();
  private readonly listeners = new Map<BatchQueue<unknown>, Topic>();
  private readonly turns = new Map<string, Promise<void>>();
  private readonly closing = new AbortController();

  constructor(private readonly capacity = QUEUE_CAPACITY) {
    super();
  }

  async send<T extends Topic>(topic: T, messages: Topics[T][]): Promise<void> {
    if (messages.length === 0) return;
    for (const [listener, heard] of this.listeners) {
      // A listener that fails or falls behind must not hold up the sender.
      if (heard === topic) listener.push(messages).catch(() => undefined);
    }
    if (topic !== 'updates') await this.queueOf(topic).push(messages);
  }

  async consume<T extends Topic>(topic: T, options: ConsumeOptions, handle: BatchHandler<T>): Promise<Stop> {
    const queue = options.group ? this.queueOf(topic) : new BatchQueue(this.capacity);
    if (!options.group) this.listeners.set(queue, topic);
    queue.attach({ ...options, handle: handle as (batch: unknown[]) => Promise<void> });
    return async () => {
      this.listeners.delete(queue);
      await queue.close();
    };
  }

  async runOnce(name: string, job: (signal: AbortSignal) => Promise<void>): Promise<Stop> {
    const stopping = new AbortController();
    const signal = AbortSignal.any([stopping.signal, this.closing.signal]);
    let running: Promise<void> | undefined;
    const turn = (this.turns.get(name) ?? Promise.resolve()).then(() => {
      running = repeat(name, signal, async () => {
        await job(signal);
        // A job that has finished keeps its turn, so that it does not run again.
        while (!signal.aborted) await pause(3_600_000, signal);
      });
      return running;
    });
    this.turns.set(name, turn);
    return async () => {
      stopping.abort();
      await running;
    };
  }

  async settled(): Promise<void> {
    await Promise.all(ENTRY_TOPICS.map((topic) => this.queueOf(topic).settled()));
  }

  async backlog(): Promise<number> {
    return ENTRY_TOPICS.reduce((sum, topic) => sum + this.queueOf(topic).size, 0);
  }

  async forgetRead(): Promise<void> {}

  async close(): Promise<void> {
    this.closing.abort();
    await Promise.all([...this.shared.values(), ...this.listeners.keys()].map((queue) => queue.close()));
    await Promise.all(this.turns.values());
  }

  private queueOf(topic: Topic): BatchQueue<unknown> {
    const queue = this.shared.get(topic) ?? new BatchQueue(this.capacity);
    this.shared.set(topic, queue);
    return queue;
  }
}
