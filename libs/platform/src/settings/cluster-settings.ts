import { z } from 'zod';
import { flag, listOf } from './value-types.js';

const text = z.string().min(1);
const positive = z.coerce.number().int().min(1);
const broker = z.string().regex(/^[\w.-]+:\d+$/, 'expected HOST:PORT, such as kafka:9092');
const topicName = z.string().regex(/^[\w.-]{1,200}$/, 'expected letters, digits, dots, dashes and underscores');

export const clusterSettings = {
  kafka: listOf(broker).optional(),
  kafkaPrefix: topicName.default('moodwire'),
  kafkaInputTopic: topicName.optional(),
  kafkaScoredTopic: topicName.optional(),
  kafkaAssessedTopic: topicName.optional(),
  kafkaDeadLettersTopic: topicName.optional(),
  kafkaPartitions: positive.default(12),
  kafkaReplicas: positive.optional(),
  kafkaRetentionHours: positive.default(168),
  kafkaReplayHours: z.coerce.number().positive().default(20),
  kafkaSessionMs: positive.min(6000).default(10_000),
  kafkaTls: flag.default(false),
  kafkaCaFile: text.optional(),
  kafkaCertFile: text.optional(),
  kafkaKeyFile: text.optional(),
  kafkaSasl: z.enum(['plain', 'scram-sha-256', 'scram-sha-512']).optional(),
  kafkaUser: text.optional(),
  kafkaPassword: text.optional(),

  inputSource: text.default('kafka'),
  inputText: text.optional(),
  inputId: text.optional(),
  inputTime: text.optional(),
  inputAuthor: text.optional(),

  clickhouse: z
    .url({ protocol: /^https?$/, error: 'expected the address of its HTTP interface, such as http://clickhouse:8123' })
    .regex(
      /^[^/]*\/\/[^/@?]*\/?$/,
      'expected a host and port alone; the rest goes in MOODWIRE_CLICKHOUSE_USER, _PASSWORD and _DATABASE',
    )
    .optional(),
  clickhouseDatabase: z
    .string()
    .regex(/^[A-Za-z_]\w*$/, 'expected letters, digits and underscores')
    .default('moodwire'),
  clickhouseUser: text.default('default'),
  clickhousePassword: z.string().default(''),
};
