import type { ICustomPartitioner, Producer, TopicMessages } from 'kafkajs';
import { crc32 } from 'node:zlib';
import { BackloggedError } from '../transport.js';
import { type ClientFactory, Renewed } from './client.js';
import type { Outgoing } from './wire.js';

/** Below the megabyte that consumers fetch from a partition at a time. */
const REQUEST_BYTES = 900_000;
const RECORD_OVERHEAD_BYTES = 16;
const MOST_WAITING_BYTES = 256 * 2 ** 20;

interface Call {
  topic: string;
  messages: Outgoing[];
  resolve: () => void;
  reject: (error: unknown) => void;
}

/** CRC-32, as librdkafka does it: the default of kafkajs hashes with big integers, which costs more than the sending. */
const byKey: ICustomPartitioner = () => {
  let unkeyed = 0;
  return ({ message: { key }, partitionMetadata }) => (key ? crc32(key) : unkeyed++) % partitionMetadata.length;
};

const sizeOf = ({ key, value }: Outgoing): number => (key?.length ?? 0) + value.length + RECORD_OVERHEAD_BYTES;

function* requestsOf(calls: Call[]): Generator<TopicMessages[]> {
  let request: TopicMessages[] = [];
  let bytes = 0;
  for (const { topic, messages } of calls) {
    for (const message of messages) {
      if (bytes > 0 && bytes + sizeOf(message) > REQUEST_BYTES) {
        yield request;
        [request, bytes] = [[], 0];
      }
      const last = request.at(-1);
      if (last?.topic === topic) last.messages.push(message);
      else request.push({ topic, messages: [message] });
      bytes += sizeOf(message);
    }
  }
  yield request;
}

/** Has one request in flight, which keeps the order through retries. Calls that wait meanwhile share the next. */
export class Publisher {
  private readonly producer: Renewed<Producer>;
  private readonly waiting: Call[] = [];
  private waitingBytes = 0;
  private sending?: Promise<void>;

  constructor(client: ClientFactory) {
    this.producer = new Renewed(() => client().producer({ createPartitioner: byKey, allowAutoTopicCreation: false }));
  }

  async send(topic: string, messages: Outgoing[]): Promise<void> {
    if (messages.length === 0) return;
    if (this.waitingBytes > MOST_WAITING_BYTES) throw new BackloggedError('Kafka is taking messages too slowly.');
    for (const message of messages) this.waitingBytes += sizeOf(message);
    return new Promise((resolve, reject) => {
      this.waiting.push({ topic, messages, resolve, reject });
      this.sending ??= this.sendWaiting();
    });
  }

  async close(): Promise<void> {
    await this.sending;
    await this.producer.close();
  }

  private async sendWaiting(): Promise<void> {
    while (this.waiting.length > 0) {
      const calls = this.waiting.splice(0);
      this.waitingBytes = 0;
      try {
        await this.producer.use(async (producer) => {
          for (const topicMessages of requestsOf(calls)) await producer.sendBatch({ topicMessages, acks: -1 });
        });
        for (const call of calls) call.resolve();
      } catch (error) {
        for (const call of calls) call.reject(error);
      }
    }
    this.sending = undefined;
  }
}
