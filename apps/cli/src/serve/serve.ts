import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import type { AddressInfo } from 'node:net';
import { sourcesOf } from '#apps/ingest/src/sources/source-specs';
import { Access } from '#platform/access/access';
import { log } from '#platform/log';
import type { Settings } from '#platform/settings/settings';
import { BatchServer } from '#stream/batch-server';
import { type Adapters, openAdapters } from './adapters.js';
import { createHttpApp } from './http-app.js';
import { claimFolder, failPlainly } from './open-store.js';
import { checkCombination, checkPort, listenFailure, needsStore } from './preflight.js';
import { RootModule } from './root.module.js';

/** Whatever was accepted is durable already, so cutting a shutdown short loses nothing. */
const SHUTDOWN_PATIENCE_MS = 25_000;

async function listen(app: NestFastifyApplication, { host, port }: Settings): Promise<string> {
  await app.listen(port, host).catch((error: unknown) => {
    throw listenFailure(error, { host, port });
  });
  const address = app.getHttpServer().address() as AddressInfo;
  return `http://${host.includes(':') ? `[${host}]` : host}:${address.port}`;
}

function stopOnSignal(app: NestFastifyApplication, { transport, database }: Adapters): void {
  let stopping = false;
  const stop = async (): Promise<void> => {
    // A terminal's Ctrl-C arrives twice under npm, which passes it on.
    if (stopping) return;
    stopping = true;
    log.info('stopping');
    setTimeout(() => process.exit(1), SHUTDOWN_PATIENCE_MS).unref();
    await app.close();
    await transport.close();
    await database?.close();
    process.exit(0);
  };
  process.on('SIGINT', stop).on('SIGTERM', stop);
}

export async function serve(settings: Settings): Promise<void> {
  log.level = settings.logLevel;
  const access = new Access(settings);
  // A misspelt source is reported before anything is opened.
  sourcesOf(settings);
  checkCombination(settings);
  const folder = needsStore(settings.role) ? claimFolder(settings) : undefined;
  await checkPort(settings);
  const adapters = await openAdapters(settings, folder).catch(failPlainly);
  const dashboard = settings.role.includes('api');
  const app = await createHttpApp(RootModule.of(settings, access, adapters), access, { dashboard });
  app.connectMicroservice({ strategy: new BatchServer(adapters.transport) });
  await app.init().catch(failPlainly);
  await app.startAllMicroservices();
  const url = await listen(app, settings);
  folder?.sign(url);
  stopOnSignal(app, adapters);
  log.info({ url, roles: settings.role }, 'listening');
  if (dashboard && process.stderr.isTTY) console.error(`\nThe dashboard is at ${url}\n`);
}
