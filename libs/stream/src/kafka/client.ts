import type { Kafka as Client, KafkaConfig, LogEntry, SASLOptions } from 'kafkajs';
import { readFileSync } from 'node:fs';
import { log } from '#platform/log';
import type { Settings } from '#platform/settings/settings';
import { messageOf, UserError } from '#platform/user-error';
import { Kafka, logLevel } from './kafkajs.js';

export type KafkaSettings = Pick<Settings, Extract<keyof Settings, `kafka${string}`>>;

/** Each call gives a client of its own, because the consumers of one client share their cached offsets. */
export type ClientFactory = () => Client;

function readPem(path: string | undefined): Buffer | undefined {
  try {
    return path ? readFileSync(path) : undefined;
  } catch (error) {
    throw new UserError(`Cannot read a TLS file for Kafka: ${messageOf(error)}`);
  }
}

function tlsOf({ kafkaTls, kafkaCaFile, kafkaCertFile, kafkaKeyFile }: KafkaSettings): KafkaConfig['ssl'] {
  if (!kafkaCertFile !== !kafkaKeyFile) {
    throw new UserError('MOODWIRE_KAFKA_CERT_FILE and MOODWIRE_KAFKA_KEY_FILE go together.');
  }
  if (!kafkaCaFile && !kafkaCertFile) return kafkaTls;
  return { ca: readPem(kafkaCaFile), cert: readPem(kafkaCertFile), key: readPem(kafkaKeyFile) };
}

function saslOf({ kafkaSasl, kafkaUser, kafkaPassword }: KafkaSettings): SASLOptions | undefined {
  if (!kafkaSasl && !kafkaUser && !kafkaPassword) return undefined;
  if (!kafkaSasl || !kafkaUser || !kafkaPassword) {
    throw new UserError('MOODWIRE_KAFKA_SASL, MOODWIRE_KAFKA_USER and MOODWIRE_KAFKA_PASSWORD go together.');
  }
  return { mechanism: kafkaSasl, username: kafkaUser, password: kafkaPassword };
}

/** kafkajs calls every rebalance an error. Failures reach us as exceptions, all but this one. */
function forwardLog({ log: { message, topic, partition, groupId } }: LogEntry): void {
  if (message.startsWith('Offset out of range')) {
    log.error({ topic, partition, groupId }, 'messages left the topic before they were read; raise its retention');
  } else {
    log.debug({ groupId, detail: message }, 'kafka client');
  }
}

export function clientFactory(settings: KafkaSettings): ClientFactory {
  const config: KafkaConfig = {
    brokers: settings.kafka ?? [],
    clientId: 'moodwire',
    ssl: tlsOf(settings),
    sasl: saslOf(settings),
    connectionTimeout: 10_000,
    // Its retries nest, so they are kept short. Whoever called tries again, with a new connection.
    retry: { retries: 3, initialRetryTime: 100, maxRetryTime: 1000 },
    logLevel: logLevel.WARN,
    logCreator: () => forwardLog,
  };
  return () => new Kafka(config);
}

interface Connectable {
  connect(): Promise<void>;
  disconnect(): Promise<void>;
}

/** A producer or admin that is replaced after any failure, since kafkajs may then have forgotten every broker. */
export class Renewed<Connection extends Connectable> {
  private current?: { connection: Connection; connected: Promise<void> };

  constructor(private readonly create: () => Connection) {}

  async use<Result>(work: (connection: Connection) => Promise<Result>): Promise<Result> {
    const used = (this.current ??= this.connect());
    try {
      await used.connected;
      return await work(used.connection);
    } catch (error) {
      if (this.current === used) this.current = undefined;
      used.connection.disconnect().catch(() => undefined);
      throw error;
    }
  }

  async close(): Promise<void> {
    await this.current?.connection.disconnect();
    this.current = undefined;
  }

  private connect(): { connection: Connection; connected: Promise<void> } {
    const connection = this.create();
    return { connection, connected: connection.connect() };
  }
}
