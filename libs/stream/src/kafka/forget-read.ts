import type { Admin } from 'kafkajs';
import { log } from '#platform/log';
import type { KafkaSettings } from './client.js';
import { type Layout, STAGES } from './layout.js';

const HOUR_MS = 3_600_000;

/** For each group, by partition, where it will read next; -1 where it has committed nothing. */
async function placesOn(admin: Admin, topic: string, groupIds: Set<string>): Promise<Map<string, Map<number, number>>> {
  const places = new Map<string, Map<number, number>>();
  for (const groupId of groupIds) {
    const [committed] = await admin.fetchOffsets({ groupId, topics: [topic] });
    places.set(groupId, new Map(committed?.partitions.map(({ partition, offset }) => [partition, Number(offset)])));
  }
  return places;
}

/**
 * Deletes the records that are older than the replay window and that every group has passed. Deleted posts' text then
 * leaves the broker within a day, while what is unread stays for the topic's whole retention.
 */
export async function forgetRead(admin: Admin, layout: Layout, settings: KafkaSettings): Promise<void> {
  const cutoffMs = Math.round(Date.now() - settings.kafkaReplayHours * HOUR_MS);
  const { groups } = await admin.listGroups();
  const ours = new Set(STAGES.map(({ group, topic }) => layout.groupId(group, topic)));
  const others = groups.map(({ groupId }) => groupId).filter((groupId) => !ours.has(groupId));

  for (const stage of STAGES) {
    // An input topic of the operator's own naming is theirs to keep.
    if (stage.topic === 'input' && settings.kafkaInputTopic) continue;
    const topic = layout.topics[stage.topic].name;
    const reader = layout.groupId(stage.group, stage.topic);
    const places = await placesOn(admin, topic, new Set([reader, ...others]));
    const starts = new Map(
      (await admin.fetchTopicOffsets(topic)).map(({ partition, low }) => [partition, Number(low)]),
    );
    const behind = new Set<string>();
    const partitions = (await admin.fetchTopicOffsetsByTimestamp(topic, cutoffMs)).flatMap(({ partition, offset }) => {
      const start = starts.get(partition) ?? 0;
      let end = Number(offset);
      for (const [groupId, next] of places) {
        const place = next.get(partition) ?? -1;
        if (place < 0 && groupId !== reader) continue;
        if (Math.max(place, start) < Number(offset)) behind.add(groupId);
        end = Math.min(end, place);
      }
      return end > start ? [{ partition, offset: String(end) }] : [];
    });
    if (partitions.length > 0) await admin.deleteTopicRecords({ topic, partitions });
    if (behind.size > 0) log.warn({ topic, groups: [...behind] }, 'old records stay until these groups have read them');
  }
}
