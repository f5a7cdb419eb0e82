import { setTimeout as sleep } from 'node:timers/promises';
import type { Settings } from '#platform/settings/settings';
import { messageOf, UserError } from '#platform/user-error';

/** The clients would wait much longer on an address that swallows packets. */
const PATIENCE_SECONDS = 20;

async function silence(): Promise<never> {
  await sleep(PATIENCE_SECONDS * 1000, undefined, { ref: false });
  throw new Error(`no answer in ${PATIENCE_SECONDS} seconds`);
}

function advised(subject: string, reason: string, advice: string): UserError {
  return new UserError(`${subject}: ${reason.split('\n')[0]!.replace(/\.?\s*$/, '')}. ${advice}`);
}

function kafkaAdvice(reason: string): string {
  if (/SASL|authenticat/i.test(reason)) return 'Check the settings kafkaSasl, kafkaUser and kafkaPassword.';
  if (/authoriz/i.test(reason)) return 'Grant this user the topics and groups that begin with kafkaPrefix.';
  if (/certificate/i.test(reason)) return 'Name the certificate of its authority in kafkaCaFile.';
  return "Start it, or check --kafka, the brokers' advertised listeners, and whether they expect kafkaTls or kafkaSasl.";
}

export async function checkKafka(settings: Settings): Promise<string> {
  const { inspectKafka } = await import('#stream/kafka/inspect');
  const { reasonOf } = await import('#stream/kafka/kafka-transport');
  const subject = settings.kafka!.join(', ');
  try {
    const { brokers, missingTopics } = await Promise.race([inspectKafka(settings), silence()]);
    return `${subject}; brokers: ${brokers}; topics that a start will make: ${missingTopics || 'none'}`;
  } catch (error) {
    throw error instanceof UserError ? error : advised(subject, reasonOf(error), kafkaAdvice(reasonOf(error)));
  }
}

async function inspectClickHouse(settings: Settings): Promise<string> {
  const { formatOf } = await import('#store/migrations');
  const { ServerDatabase } = await import('#store/server-database');
  const database = await ServerDatabase.find(settings);
  const format = database && (await formatOf(database).finally(() => database.close()));
  const state = format ? `format ${format}` : 'which the first start will set up';
  return `${settings.clickhouse}, database ${settings.clickhouseDatabase}, ${state}`;
}

export async function checkClickHouse(settings: Settings): Promise<string> {
  try {
    return await Promise.race([inspectClickHouse(settings), silence()]);
  } catch (error) {
    if (error instanceof UserError) throw error;
    const reason = messageOf(error) || String((error as NodeJS.ErrnoException).code);
    const advice = /authenticat|privileges|denied/i.test(reason)
      ? "Check the settings clickhouseUser and clickhousePassword, and that user's grants."
      : 'Start it, or check that --clickhouse names its HTTP interface, usually on port 8123.';
    throw advised(settings.clickhouse!, reason, advice);
  }
}
