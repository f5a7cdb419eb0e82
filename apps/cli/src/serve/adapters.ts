import { join } from 'node:path';
import { pause } from '#platform/repeat';
import { type Role, ROLES, type Settings } from '#platform/settings/settings';
import { UserError } from '#platform/user-error';
import type { Database } from '#store/database';
import { migrate, pendingMigrations } from '#store/migrations';
import { InProcessTransport } from '#stream/in-process-transport';
import type { Transport } from '#stream/transport';

/** What the services run on. A process that only scores or triages has no store. */
export interface Adapters {
  transport: Transport;
  database?: Database;
}

const needsStore = (roles: Role[]): boolean => roles.some((name) => name !== 'scorer' && name !== 'triage');

function checkCombination({ role, kafka, clickhouse, demo }: Settings): void {
  const alone = ROLES.every((name) => role.includes(name));
  if (!alone && !kafka) throw new UserError('--role needs --kafka: that is where separate roles meet');
  if (!alone && needsStore(role) && !clickhouse)
    throw new UserError('--role needs --clickhouse: roles share one store');
  if (demo && (kafka || clickhouse)) {
    throw new UserError('--demo keeps its invented posts in a folder of its own; leave out --kafka and --clickhouse');
  }
}

async function openTransport(settings: Settings): Promise<Transport> {
  if (!settings.kafka) return new InProcessTransport();
  const { openKafkaTransport } = await import('#stream/kafka/kafka-transport');
  return openKafkaTransport(settings);
}

async function openDatabase(settings: Settings): Promise<Database> {
  if (settings.clickhouse) {
    const { ServerDatabase } = await import('#store/server-database');
    return ServerDatabase.open(settings);
  }
  const { EmbeddedDatabase } = await import('#store/embedded-database');
  return EmbeddedDatabase.open(join(settings.data, settings.demo ? 'demo' : 'store'));
}

/** One replica migrates, and all of them wait for it. */
async function migrateOnce(database: Database, transport: Transport): Promise<void> {
  if ((await pendingMigrations(database)).length === 0) return;
  let failure: unknown;
  const stop = await transport.runOnce('migrate', () => migrate(database).catch((error) => void (failure = error)));
  while (!failure && (await pendingMigrations(database)).length > 0) await pause(200);
  await stop();
  if (failure) throw failure;
}

export async function openAdapters(settings: Settings): Promise<Adapters> {
  checkCombination(settings);
  const transport = await openTransport(settings);
  if (!needsStore(settings.role)) return { transport };
  const database = await openDatabase(settings);
  await migrateOnce(database, transport);
  return { transport, database };
}
