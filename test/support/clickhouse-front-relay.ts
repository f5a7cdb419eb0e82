// Usage: node clickhouse-front-relay.js PORT URL. Passes connections on to a ClickHouse server.
import { connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';

const target = new URL(process.argv[3]!);

createServer((client) => {
  pipeline(client, connect(Number(target.port || 80), target.hostname), client, () => undefined);
}).listen(Number(process.argv[2]), '127.0.0.1');
