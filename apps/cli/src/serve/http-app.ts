import fastifyStatic from '@fastify/static';
import { type DynamicModule, type LoggerService, StandardSchemaValidationPipe } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import { DocumentBuilder, SwaggerModule } from '@nestjs/swagger';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { IncomingMessage } from 'node:http';
import readBody from 'raw-body';
import type { Access } from '#platform/access/access';
import { describeIssues } from '#platform/describe-issues';
import { log } from '#platform/log';
import { packagePath, packageManifest } from '#platform/package-path';
import { messageOf, UserError } from '#platform/user-error';
import { ErrorFilter } from './error.filter.js';

const MOST_JSON_BYTES = 16 * 2 ** 20;
/** These routes read their bodies as streams, so that one bad record does not cost the others. */
const STREAMED_ROUTES = /^\/api\/v1\/(posts|imports)\b/;
const PAGE_POLICY =
  "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'";

const nestLog: LoggerService = {
  log: (message: unknown) => log.debug(message),
  warn: (message: unknown) => log.warn(message),
  error: (message: unknown) => log.error(message),
};

async function parseBody(request: FastifyRequest, stream: IncomingMessage): Promise<unknown> {
  if (STREAMED_ROUTES.test(request.routeOptions.url ?? '')) return undefined;
  const text = await readBody(stream, { limit: request.routeOptions.bodyLimit, encoding: 'utf-8' });
  try {
    return text ? JSON.parse(text) : undefined;
  } catch (error) {
    throw new UserError(`the body is not JSON: ${messageOf(error)}`);
  }
}

function serveDashboard(fastify: FastifyInstance): void {
  void fastify.register(fastifyStatic, {
    root: packagePath('dist/dashboard'),
    cacheControl: false,
    setHeaders: (reply, path) => {
      // Every file but the page itself has its content's hash in its name.
      const caching = path.endsWith('.html') ? 'no-cache' : 'max-age=31536000, immutable';
      void reply.headers({ 'Cache-Control': caching, 'Content-Security-Policy': PAGE_POLICY });
    },
  });
}

function serveApiDocs(app: NestFastifyApplication): void {
  const about = new DocumentBuilder()
    .setTitle('Moodwire')
    .setVersion(packageManifest().version)
    .addBearerAuth()
    .build();
  SwaggerModule.setup('api/docs', app, () => SwaggerModule.createDocument(app, about), {
    ui: false,
    raw: ['json'],
    jsonDocumentUrl: 'api/docs',
  });
}

export async function createHttpApp(
  root: DynamicModule,
  access: Access,
  { dashboard }: { dashboard: boolean },
): Promise<NestFastifyApplication> {
  // Ids can be long: a Bluesky post's is its whole address.
  const adapter = new FastifyAdapter({ bodyLimit: MOST_JSON_BYTES, routerOptions: { maxParamLength: 8192 } });
  const app = await NestFactory.create<NestFastifyApplication>(root, adapter, {
    logger: nestLog,
    bodyParser: false,
    abortOnError: false,
  });
  const fastify = adapter.getInstance<FastifyInstance>();
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser('*', parseBody);
  access.install(fastify);
  app.useGlobalFilters(new ErrorFilter());
  app.useGlobalPipes(
    new StandardSchemaValidationPipe({ exceptionFactory: (issues) => new UserError(describeIssues(issues)) }),
  );
  if (dashboard) serveDashboard(fastify);
  serveApiDocs(app);
  return app;
}
