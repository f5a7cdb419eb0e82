import { UserError } from '#platform/user-error';
import { clientFactory, type KafkaSettings } from './client.js';
import { Layout } from './layout.js';
import { checkMessageLimits, plansOf } from './prepare-topics.js';

/** Looks once for what would stop a start, and changes nothing. */
export async function inspectKafka(settings: KafkaSettings): Promise<{ brokers: number; missingTopics: number }> {
  const layout = new Layout(settings);
  const plans = plansOf(layout);
  const admin = clientFactory(settings)().admin();
  try {
    await admin.connect();
    const brokers = (await admin.describeCluster()).brokers.length;
    const names = await admin.listTopics();
    const present = plans.filter(({ name }) => names.includes(name));
    const missingTopics = plans.length - present.length;
    if (missingTopics > 0 && (settings.kafkaReplicas ?? 1) > brokers) {
      throw new UserError(`kafkaReplicas is ${settings.kafkaReplicas}; lower it to the number of brokers, ${brokers}.`);
    }
    const ours = present.filter((plan) => plan !== layout.topics.input);
    if (ours.length > 0) await checkMessageLimits(admin, ours);
    return { brokers, missingTopics };
  } finally {
    await admin.disconnect();
  }
}
