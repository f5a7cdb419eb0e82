import type { Admin } from 'kafkajs';
import { log } from '#platform/log';
import { UserError } from '#platform/user-error';
import { ConfigResourceTypes } from './kafkajs.js';
import { configOf, type Layout, MAX_MESSAGE_BYTES, type TopicPlan } from './layout.js';

async function create(admin: Admin, plans: TopicPlan[], askedReplicas?: number): Promise<void> {
  const replicas = askedReplicas ?? Math.min(3, (await admin.describeCluster()).brokers.length);
  const topics = plans.map((plan) => ({
    topic: plan.name,
    numPartitions: plan.partitions,
    replicationFactor: replicas,
    configEntries: Object.entries(configOf(plan, replicas)).map(([name, value]) => ({ name, value: String(value) })),
  }));
  if (await admin.createTopics({ topics, waitForLeaders: false })) {
    log.info({ topics: plans.map(({ name }) => name), replicas }, 'made topics');
  }
}

/** A message that its topic refuses would be tried for ever, and hold up all behind it. */
export async function checkMessageLimits(admin: Admin, plans: TopicPlan[]): Promise<void> {
  const { resources } = await admin.describeConfigs({
    includeSynonyms: false,
    resources: plans.map(({ name }) => ({ type: ConfigResourceTypes.TOPIC, name, configNames: ['max.message.bytes'] })),
  });
  const small = resources.find(({ configEntries }) => Number(configEntries[0]?.configValue) < MAX_MESSAGE_BYTES);
  if (small) {
    throw new UserError(`The Kafka topic ${small.resourceName} needs max.message.bytes=${MAX_MESSAGE_BYTES} or more.`);
  }
}

export function plansOf(layout: Layout): TopicPlan[] {
  const plans = Object.values(layout.topics);
  const names = plans.map(({ name }) => name);
  if (new Set(names).size < names.length)
    throw new UserError(`Each Kafka topic needs its own name: ${names.join(', ')}.`);
  return plans;
}

/** Makes the topics that are missing and leaves the others as they are. Returns each one's number of partitions. */
export async function prepareTopics(admin: Admin, layout: Layout, replicas?: number): Promise<Map<string, number>> {
  const plans = plansOf(layout);
  const present = await admin.listTopics();
  const missing = plans.filter(({ name }) => !present.includes(name));
  if (missing.length > 0) await create(admin, missing, replicas);

  // This fails until every partition has a leader that answers.
  const partitionCounts = new Map<string, number>();
  for (const { name } of plans) partitionCounts.set(name, (await admin.fetchTopicOffsets(name)).length);
  await checkMessageLimits(
    admin,
    plans.filter((plan) => plan !== layout.topics.input),
  );
  return partitionCounts;
}
