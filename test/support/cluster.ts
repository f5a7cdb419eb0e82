import { startClickHouse, type Store } from './clickhouse-front.js';
import { type Broker, startKafka } from './kafka.js';
import { type Server, startServer } from './server.js';

export interface Cluster {
  broker: Broker;
  store: Store;
  /** Starts one more process with these roles. */
  serve(roles: string, env?: Record<string, string>): Promise<Server>;
  stop(): Promise<void>;
}

/** A broker and a store, with no service yet. `shared` goes to every service. */
export async function startCluster(shared: Record<string, string> = {}): Promise<Cluster> {
  const store = await startClickHouse();
  const broker = await startKafka().catch(async (error: unknown) => {
    await store.remove();
    throw error;
  });
  const servers: Promise<Server>[] = [];
  return {
    broker,
    store,
    serve(roles, env) {
      const args = ['--role', roles, '--kafka', broker.address, '--engine', 'cpu'];
      servers.push(startServer({ args, env: { ...store.env, ...shared, ...env } }));
      return servers.at(-1)!;
    },
    async stop() {
      await Promise.allSettled(
        servers.map(async (starting) => {
          const server = await starting;
          await server.kill();
          await server.stop();
        }),
      );
      await Promise.all([broker.remove(), store.remove()]);
    },
  };
}
