import type { Admin } from 'kafkajs';
import { randomUUID } from 'node:crypto';
import type { DeadLetter } from '#contracts/messages';
import { log } from '#platform/log';
import { pause } from '#platform/repeat';
import { messageOf, UserError } from '#platform/user-error';
import type { RawRecord, Topic, Topics } from '../topics.js';
import { type BatchHandler, type ConsumeOptions, type Stop, Transport } from '../transport.js';
import { Batcher } from './batcher.js';
import { clientFactory, type KafkaSettings, Renewed } from './client.js';
import { forgetRead } from './forget-read.js';
import { Groups, type Membership } from './groups.js';
import { Layout, STAGES } from './layout.js';
import { prepareTopics } from './prepare-topics.js';
import { Progress } from './progress.js';
import { Publisher } from './publisher.js';
import { Turn } from './turn.js';
import { deadLetterOf, decode, encode } from './wire.js';

const STARTUP_PATIENCE_MS = 60_000;
/** Answers that no waiting will change. */
const REFUSED = /SASL|authoriz|certificate|replication.factor|policy/i;

export function reasonOf(error: unknown): string {
  const { errors, cause, code } = error as { errors?: unknown[]; cause?: unknown; code?: unknown };
  if (errors?.[0] ?? cause) return reasonOf(errors?.[0] ?? cause);
  const message = messageOf(error);
  return typeof code === 'string' && !message.includes(code) ? `${message} (${code})` : message;
}

/** A listener wants the latest news, so a batch that it fails on is not tried again. */
function forgiving<T extends Topic>(handle: BatchHandler<T>): BatchHandler<T> {
  return (batch) =>
    handle(batch).catch((error: unknown) => log.warn({ reason: messageOf(error) }, 'a listener failed'));
}

class KafkaTransport extends Transport {
  private readonly layout: Layout;
  private readonly admin: Renewed<Admin>;
  private readonly publisher: Publisher;
  private readonly groups: Groups;
  private readonly progress: Progress;
  private readonly stops = new Set<Stop>();
  private partitionCounts = new Map<string, number>();

  constructor(private readonly settings: KafkaSettings) {
    super();
    const client = clientFactory(settings);
    this.layout = new Layout(settings);
    this.admin = new Renewed(() => client().admin());
    this.publisher = new Publisher(client);
    this.groups = new Groups(client, settings.kafkaSessionMs);
    this.progress = new Progress(this.admin, this.layout);
  }

  /** The broker may be starting too, and new topics take a moment to show. */
  async open(): Promise<void> {
    const { kafka, kafkaReplicas } = this.settings;
    const giveUpAt = Date.now() + STARTUP_PATIENCE_MS;
    for (let attempt = 0; ; attempt++) {
      try {
        this.partitionCounts = await this.admin.use((admin) => prepareTopics(admin, this.layout, kafkaReplicas));
        return;
      } catch (error) {
        if (error instanceof UserError) throw error;
        const reason = reasonOf(error);
        if (REFUSED.test(reason) || Date.now() > giveUpAt) {
          throw new UserError(`Cannot use Kafka at ${kafka?.join(', ')}: ${reason}`);
        }
        if (attempt > 0) log.warn({ kafka, reason }, 'waiting for Kafka');
        await pause(Math.min(500 * 2 ** attempt, 5000));
      }
    }
  }

  async send<T extends Topic>(topic: T, messages: Topics[T][]): Promise<void> {
    await this.publisher.send(this.layout.topics[topic].name, encode(topic, messages));
  }

  async consume<T extends Topic>(topic: T, options: ConsumeOptions, handle: BatchHandler<T>): Promise<Stop> {
    const { name } = this.layout.topics[topic];
    const groupId = this.layout.groupId(options.group ?? `listener-${randomUUID()}`, topic);
    const listener = options.group ? undefined : await this.listenFromNow(name);
    const stopping = new AbortController();
    const batcher = new Batcher({
      ...options,
      name: groupId,
      heartbeatMs: this.groups.heartbeatMs,
      stopping: stopping.signal,
      handle: (records) => this.deliver(topic, records, listener ? forgiving(handle) : handle),
      passed: listener?.passed,
    });
    const run: Membership['run'] = {
      eachBatch: (fetched) => batcher.take(fetched),
      eachBatchAutoResolve: false,
      partitionsConsumedConcurrently: this.partitionCounts.get(name),
      // Only resolved offsets are committed, and the batcher resolves them last. A listener leaves nothing behind.
      ...(listener ? { autoCommit: false } : { autoCommitThreshold: 1 }),
    };
    const left = this.groups.stayIn({ groupId, topic: name, run, watch: listener?.watch }, stopping.signal);
    return this.track(() => {
      stopping.abort();
      return left;
    });
  }

  runOnce(name: string, job: (signal: AbortSignal) => Promise<void>): Promise<Stop> {
    const where = { groupId: this.layout.groupId('once', name), topic: this.layout.topics.updates.name };
    const turn = new Turn(this.groups, where, job);
    return Promise.resolve(this.track(() => turn.stop()));
  }

  settled(signal?: AbortSignal): Promise<void> {
    return this.progress.settled(signal);
  }

  async backlog(): Promise<number> {
    return (await this.progress.lags()).reduce((sum, { lag }) => sum + lag, 0);
  }

  forgetRead(): Promise<void> {
    return this.admin.use((admin) => forgetRead(admin, this.layout, this.settings));
  }

  async close(): Promise<void> {
    await Promise.all([...this.stops].map((stop) => stop()));
    this.progress.close();
    await Promise.all([this.publisher.close(), this.admin.close()]);
  }

  private track(stop: Stop): Stop {
    this.stops.add(stop);
    return async () => {
      await stop();
      this.stops.delete(stop);
    };
  }

  /** A consumer with no group keeps its own place, and goes back to it after every lost connection. */
  private async listenFromNow(
    topic: string,
  ): Promise<{ watch: Membership['watch']; passed: (partition: number, offset: string) => void }> {
    const ends = await this.admin.use((admin) => admin.fetchTopicOffsets(topic));
    const next = new Map(ends.map(({ partition, high }) => [partition, high]));
    return {
      passed: (partition, offset) => next.set(partition, String(Number(offset) + 1)),
      watch: (consumer) =>
        consumer.on(consumer.events.GROUP_JOIN, () => {
          for (const [partition, offset] of next) consumer.seek({ topic, partition, offset });
        }),
    };
  }

  private async deliver<T extends Topic>(topic: T, records: RawRecord[], handle: BatchHandler<T>): Promise<void> {
    const stage = STAGES.find((candidate) => candidate.topic === topic)?.group;
    const messages: Topics[T][] = [];
    const letters: DeadLetter[] = [];
    for (const record of records) {
      const decoded = decode(topic, record);
      if ('message' in decoded) messages.push(decoded.message);
      else if (stage) letters.push(deadLetterOf(record, stage, decoded.reason));
      else log.warn({ origin: record.origin, position: record.position }, 'skipped a message that cannot be read');
    }
    if (messages.length > 0) await handle(messages);
    await this.send('dead-letters', letters);
  }
}

export async function openKafkaTransport(settings: KafkaSettings): Promise<Transport> {
  const transport = new KafkaTransport(settings);
  try {
    await transport.open();
  } catch (error) {
    await transport.close();
    throw error;
  }
  return transport;
}
