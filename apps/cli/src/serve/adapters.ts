import { pause } from '#platform/repeat';
import type { Settings } from '#platform/settings/settings';
import type { Database } from '#store/database';
import { Disk } from '#store/disk';
import { FORMAT } from '#store/format';
import { formatOf, migrate } from '#store/migrations';
import type { ClaimedFolder } from '#store/store-folder';
import { InProcessTransport } from '#stream/in-process-transport';
import type { Transport } from '#stream/transport';
import { DiskGate } from './disk-gate.js';
import { openDatabase } from './open-store.js';
import { needsStore } from './preflight.js';

/** What the services run on. A process that only scores or triages has no store. */
export interface Adapters {
  transport: Transport;
  database?: Database;
  disk: Disk;
}

async function openTransport(settings: Settings): Promise<Transport> {
  if (!settings.kafka) return new InProcessTransport();
  const { openKafkaTransport } = await import('#stream/kafka/kafka-transport');
  return openKafkaTransport(settings);
}

/** One replica migrates, and all of them wait for it. */
async function migrateOnce(database: Database, transport: Transport): Promise<void> {
  if ((await formatOf(database)) === FORMAT) return;
  let failure: unknown;
  const stop = await transport.runOnce('migrate', () => migrate(database).catch((error) => void (failure = error)));
  while (!failure && (await formatOf(database)) < FORMAT) await pause(200);
  await stop();
  if (failure) throw failure;
}

export async function openAdapters(settings: Settings, folder: ClaimedFolder | undefined): Promise<Adapters> {
  const disk = new Disk(folder?.path, settings.minFreeMb * 1e6);
  const transport = new DiskGate(await openTransport(settings), disk);
  if (!needsStore(settings.role)) return { transport, disk };
  const database = await openDatabase(settings, folder);
  await migrateOnce(database, transport);
  await disk.measureParts(database);
  return { transport, database, disk };
}
