// Usage: node clickhouse-front-server.js PORT DIR. As much of ClickHouse's HTTP interface as its client uses, on chDB.
import { Session } from 'chdb';
import { createServer, type IncomingMessage } from 'node:http';
import { createRequire } from 'node:module';
import { buffer } from 'node:stream/consumers';
import { messageOf } from '#platform/user-error';

type Values = Record<string, string>;

interface Native {
  QueryAsyncConnection(connection: unknown, sql: string, format: string, params?: Values): Promise<{ bytes: Buffer }>;
}

interface Request {
  sql: string;
  format: string;
  params: Values;
  /** Statements that put a new session into the request's database and settings. */
  setup: string[];
}

const [port, folder] = process.argv.slice(2);
const AUTHORIZATION = `Basic ${Buffer.from(process.env.FRONT_CREDENTIALS!).toString('base64')}`;
const HTTP_ONLY = ['query', 'query_id', 'database', 'default_format', 'wait_end_of_query'];

// Parameters arrive as the engine reads them; `Session` would escape them a second time.
const fromChdb = createRequire(createRequire(import.meta.url).resolve('chdb'));
const native = (fromChdb('./dist/loader.js') as { loadNative(): Native }).loadNative();

/** Holds the engine open while no other session is. */
export const keeper = new Session(folder);
/** Settings outlast a query, so a session only ever serves requests with the same setup. */
const idleSessions = new Map<string, Session[]>();
/** chDB keeps parameters in one place for the whole process. */
let lastWithParams: Promise<unknown> = Promise.resolve();

async function readRequest(request: IncomingMessage): Promise<Request> {
  const fields = new URL(request.url!, 'http://front').searchParams;
  const type = request.headers['content-type'] ?? '';
  let body = await buffer(request);
  if (type.startsWith('multipart/form-data')) {
    const form = await new Response(body, { headers: { 'content-type': type } }).formData();
    for (const [name, value] of form) fields.set(name, value as string);
    body = Buffer.alloc(0);
  }
  const params: Values = {};
  const setup = [`USE \`${fields.get('database') ?? 'default'}\``];
  for (const [name, value] of fields) {
    if (name.startsWith('param_')) params[name.slice('param_'.length)] = value;
    else if (!HTTP_ONLY.includes(name)) setup.push(`SET ${name} = '${value.replace(/['\\]/g, '\\$&')}'`);
  }
  return {
    sql: [fields.get('query'), body.toString()].filter(Boolean).join('\n'),
    format: fields.get('default_format') ?? 'TSV',
    params,
    setup,
  };
}

async function openSession(setup: string[]): Promise<Session> {
  const session = new Session(folder);
  try {
    for (const statement of setup) await session.queryAsync(statement);
    return session;
  } catch (error) {
    session.close();
    throw error;
  }
}

async function execute({ sql, format, params, setup }: Request): Promise<Buffer> {
  const idle = idleSessions.get(setup.join()) ?? [];
  idleSessions.set(setup.join(), idle);
  const session = idle.pop() ?? (await openSession(setup));
  try {
    if (Object.keys(params).length === 0)
      return (await native.QueryAsyncConnection(session.connection, sql, format)).bytes;
    const result = lastWithParams.then(() => native.QueryAsyncConnection(session.connection, sql, format, params));
    lastWithParams = result.catch(() => undefined);
    return (await result).bytes;
  } finally {
    idle.push(session);
  }
}

const server = createServer((request, response) => {
  if (request.url === '/ping') return response.end('Ok.\n');
  if (request.headers.authorization !== AUTHORIZATION) {
    return response.writeHead(403).end('Code: 516. DB::Exception: Authentication failed. (AUTHENTICATION_FAILED)');
  }
  readRequest(request)
    .then(execute)
    .then(
      (bytes) => response.end(bytes),
      (error: unknown) => response.writeHead(500).end(messageOf(error)),
    );
});
server.keepAliveTimeout = 30_000;
server.listen(Number(port), '127.0.0.1');
