import type { DeadLetter } from '#contracts/messages';
import type { Topic } from '../topics.js';
import type { KafkaSettings } from './client.js';

export interface Stage {
  topic: Topic;
  group: DeadLetter['stage'];
}

/** The way to the store, upstream first. Each stage commits only after it has sent to the later ones. */
export const STAGES: readonly Stage[] = [
  { topic: 'input', group: 'ingest' },
  { topic: 'posts', group: 'scorer' },
  { topic: 'scored', group: 'triage' },
  { topic: 'assessed', group: 'writer' },
  { topic: 'dead-letters', group: 'writer' },
];

/** The most that our topics take in one message. */
export const MAX_MESSAGE_BYTES = 8 * 2 ** 20;

const HOUR_MS = 3_600_000;
const UPDATES_RETENTION_MS = 600_000;

export interface TopicPlan {
  name: string;
  partitions: number;
  retentionMs: number;
}

/** The names and shapes of everything that one installation keeps on the broker. */
export class Layout {
  readonly topics: Record<Topic, TopicPlan>;

  constructor(private readonly settings: KafkaSettings) {
    const plan = (topic: Topic, name = `${settings.kafkaPrefix}.${topic}`): TopicPlan => ({
      name,
      partitions: settings.kafkaPartitions,
      retentionMs: settings.kafkaRetentionHours * HOUR_MS,
    });
    this.topics = {
      input: plan('input', settings.kafkaInputTopic),
      posts: plan('posts'),
      scored: plan('scored', settings.kafkaScoredTopic),
      assessed: plan('assessed', settings.kafkaAssessedTopic),
      'dead-letters': { ...plan('dead-letters', settings.kafkaDeadLettersTopic), partitions: 1 },
      updates: { ...plan('updates'), partitions: 1, retentionMs: UPDATES_RETENTION_MS },
    };
  }

  /** A group has an id for each of its topics, since kafkajs assumes that all members read the same ones. */
  groupId(group: string, subject: string): string {
    return `${this.settings.kafkaPrefix}.${group}.${subject}`;
  }
}

export function configOf({ retentionMs }: TopicPlan, replicas: number): Record<string, string | number> {
  return {
    'cleanup.policy': 'delete',
    'retention.ms': retentionMs,
    // Only closed segments expire, so text outlives its retention by one segment at most.
    'segment.ms': Math.min(retentionMs, HOUR_MS),
    'max.message.bytes': MAX_MESSAGE_BYTES,
    'message.timestamp.type': 'LogAppendTime',
    'min.insync.replicas': replicas >= 3 ? 2 : 1,
  };
}
