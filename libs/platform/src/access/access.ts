import { parseCookie, stringifySetCookie } from 'cookie';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { type IncomingHttpHeaders, type IncomingMessage, STATUS_CODES } from 'node:http';
import { z } from 'zod';
import { UserError } from '../user-error.js';
import { Hosts, type HostSettings, outsideNameOf } from './hosts.js';
import { type AccessRole, admittedTo, READERS, SESSION_ROUTE } from './roles.js';
import { SESSION_SECONDS, Tokens, type TokenSettings } from './tokens.js';

const COOKIE = 'moodwire_session';
const SAFETY_HEADERS = {
  'x-content-type-options': 'nosniff',
  'x-frame-options': 'DENY',
  'referrer-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
};

const signInSchema = z.object({ token: z.string().trim() });

interface Session {
  required: boolean;
  role: AccessRole | null;
}

interface Refusal {
  statusCode: 401 | 403;
  message: string;
}

function refuse(reply: FastifyReply, refusal: Refusal): FastifyReply {
  if (refusal.statusCode === 401) reply.header('www-authenticate', 'Bearer');
  return reply.code(refusal.statusCode).send({ ...refusal, error: STATUS_CODES[refusal.statusCode] });
}

function setSession({ headers }: FastifyRequest, reply: FastifyReply, session: string): void {
  const cookie = stringifySetCookie({
    name: COOKIE,
    value: session,
    path: '/',
    httpOnly: true,
    sameSite: 'strict',
    // TLS ends at a proxy, so only the page's origin tells whether the browser uses it.
    secure: headers.origin?.startsWith('https:'),
    maxAge: session ? SESSION_SECONDS : 0,
  });
  reply.header('set-cookie', cookie);
}

/** Decides who may reach the server, and what each of them may do. */
export class Access {
  private readonly hosts: Hosts;
  private readonly tokens: Tokens;

  constructor(settings: HostSettings & TokenSettings) {
    this.hosts = new Hosts(settings);
    this.tokens = new Tokens(settings);
    // A proxy in front of loopback opens the server as wide as any other address does.
    const outside = outsideNameOf(settings);
    if (outside && !this.tokens.required) {
      throw new UserError(
        `Answering at ${outside} lets other machines in, so it needs tokens. ` +
          'Set MOODWIRE_ANALYST_TOKENS, for example to the output of `openssl rand -hex 24`.',
      );
    }
  }

  /** Call it before any other route is added. */
  install(fastify: FastifyInstance): void {
    fastify.addHook('onRequest', async (request, reply) => {
      reply.headers(SAFETY_HEADERS);
      const refusal = this.refusalOf(request);
      if (refusal) return refuse(reply, refusal);
    });

    fastify.get(SESSION_ROUTE, ({ headers }, reply) =>
      reply.header('cache-control', 'no-store').send(this.sessionAs(this.roleOf(headers))),
    );
    fastify.post(SESSION_ROUTE, { bodyLimit: 4096 }, (request, reply) => {
      const token = signInSchema.safeParse(request.body).data?.token ?? '';
      const role = this.tokens.roleOfToken(token);
      if (!role) return refuse(reply, { statusCode: 401, message: 'That token is not known here.' });
      setSession(request, reply, this.tokens.openSession(token));
      return reply.send(this.sessionAs(role));
    });
    fastify.delete(SESSION_ROUTE, (request, reply) => {
      setSession(request, reply, '');
      return reply.send(this.sessionAs(this.roleOf({})));
    });
  }

  admitsSocket({ headers }: IncomingMessage): boolean {
    const role = this.roleOf(headers);
    return !this.hosts.objection(headers) && role !== null && READERS.includes(role);
  }

  private refusalOf({ headers, method, routeOptions }: FastifyRequest): Refusal | undefined {
    const objection = this.hosts.objection(headers);
    if (objection) return { statusCode: 403, message: objection };

    const admitted = admittedTo(method, routeOptions.url ?? '');
    if (admitted === 'anyone') return undefined;
    const role = this.roleOf(headers);
    if (!role) {
      const message = 'Sign in, or send a valid token as "Authorization: Bearer"; the command reads MOODWIRE_TOKEN.';
      return { statusCode: 401, message };
    }
    if (admitted.includes(role)) return undefined;
    return { statusCode: 403, message: `This needs the role ${admitted.join(' or ')}; the token's is ${role}.` };
  }

  private roleOf({ authorization = '', cookie = '' }: IncomingHttpHeaders): AccessRole | null {
    if (!this.tokens.required) return 'analyst';
    const bearer = /^Bearer +(\S+)$/i.exec(authorization)?.[1];
    return bearer ? this.tokens.roleOfToken(bearer) : this.tokens.roleOfSession(parseCookie(cookie)[COOKIE] ?? '');
  }

  private sessionAs(role: AccessRole | null): Session {
    return { required: this.tokens.required, role };
  }
}
