// The checks that open neither the store nor the broker.
import { once } from 'node:events';
import { createServer } from 'node:net';
import { type Role, ROLES, type Settings } from '#platform/settings/settings';
import { messageOf, UserError } from '#platform/user-error';

export const needsStore = (roles: Role[]): boolean => roles.some((name) => name !== 'scorer' && name !== 'triage');

export function checkCombination({ role, kafka, clickhouse, demo }: Settings): void {
  const alone = ROLES.every((name) => role.includes(name));
  if (!alone && !kafka) throw new UserError('--role needs --kafka: that is where separate roles meet');
  if (!alone && needsStore(role) && !clickhouse)
    throw new UserError('--role needs --clickhouse: roles share one store');
  if (demo && (kafka || clickhouse)) {
    throw new UserError('--demo keeps its invented posts in a folder of its own; leave out --kafka and --clickhouse');
  }
}

export function listenFailure(error: unknown, { host, port }: Pick<Settings, 'host' | 'port'>): UserError {
  return (error as NodeJS.ErrnoException).code === 'EADDRINUSE'
    ? new UserError(`port ${port} on ${host} is in use; stop what listens there, or choose another with --port`)
    : new UserError(`cannot listen on ${host}, port ${port}; see --host and --port (${messageOf(error)})`);
}

/** Listening comes last in a start, after the sources have begun; this finds a taken port before them. */
export async function checkPort(settings: Pick<Settings, 'host' | 'port'>): Promise<void> {
  const probe = createServer((socket) => socket.destroy()).listen(settings.port, settings.host);
  await once(probe, 'listening').catch((error: unknown) => {
    throw listenFailure(error, settings);
  });
  await once(probe.close(), 'close');
}
