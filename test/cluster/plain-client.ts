// Somebody else's producer and consumer, which know nothing of the transport.
import kafkajs from 'kafkajs';
import { Kafka, logLevel } from '#stream/kafka/kafkajs';
import { until } from '../support/until.js';

export const clientOf = (broker) =>
  new Kafka({ brokers: [broker.address], connectionTimeout: 10_000, logLevel: logLevel.NOTHING });

async function connected(connection, work) {
  try {
    await connection.connect();
    return await work(connection);
  } finally {
    await connection.disconnect();
  }
}

/** With a `transactionalId`, the messages are one transaction. */
export function produce(broker, topic, messages, transactionalId = undefined) {
  const producer = clientOf(broker).producer({
    createPartitioner: kafkajs.Partitioners.DefaultPartitioner,
    transactionalId,
  });
  return connected(producer, async () => {
    if (!transactionalId) return producer.send({ topic, messages });
    const transaction = await producer.transaction();
    await transaction.send({ topic, messages });
    await transaction.commit();
  });
}

/** Every value on a topic, as text. */
export async function readTopic(broker, topic) {
  const ends = await connected(clientOf(broker).admin(), (admin) => admin.fetchTopicOffsets(topic));
  const values = new Map();
  return connected(clientOf(broker).consumer({ groupId: 'reader', maxWaitTimeInMs: 200 }), async (consumer) => {
    await consumer.subscribe({ topic, fromBeginning: true });
    await consumer.run({
      async eachBatch({ batch }) {
        for (const { offset, value } of batch.messages) values.set(`${batch.partition}/${offset}`, value.toString());
      },
    });
    await until(() => values.size === ends.reduce((sum, { high }) => sum + Number(high), 0));
    return [...values.values()];
  });
}
