import { execFile } from 'node:child_process';
import { connect } from 'node:net';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { packagePath } from '#platform/package-path';
import { freePort, type Service, startService } from './service.js';

export interface Broker extends Service {
  address: string;
}

export interface BrokerOptions {
  /** Further lines of server.properties, given the two ports that the broker listens on. */
  properties?: (port: number, controllerPort: number) => string[];
  formatArgs?: string;
}

async function accepts(port: number): Promise<void> {
  const socket = connect(port, '127.0.0.1');
  await once(socket, 'connect');
  socket.destroy();
}

/** Starts Apache Kafka on loopback. The first call ever fetches it with Maven. */
export async function startKafka({ properties, formatArgs = '' }: BrokerOptions = {}): Promise<Broker> {
  const [port, controllerPort] = [await freePort(), await freePort()];
  const service = await startService({
    command: (folder) => [
      'bash',
      packagePath('scripts/kafka.sh'),
      folder,
      String(port),
      String(controllerPort),
      ...(properties?.(port, controllerPort) ?? []),
    ],
    env: { KAFKA_FORMAT_ARGS: formatArgs },
    answers: () => accepts(port),
  });
  return Object.assign(service, { address: `127.0.0.1:${port}` });
}

/** Runs kcat, a client that shares no code with ours, and returns what it printed. */
export async function kcat(broker: Broker, args: string[], input: string | Uint8Array = ''): Promise<string> {
  const running = promisify(execFile)('kcat', ['-q', '-b', broker.address, ...args], { maxBuffer: 2 ** 30 });
  running.child.stdin?.on('error', () => undefined).end(input);
  return (await running).stdout;
}
