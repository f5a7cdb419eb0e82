import { type ArgumentsHost, type ExceptionFilter, HttpException } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { log } from '#platform/log';
import { messageOf, UserError } from '#platform/user-error';
import { StoreError } from '#store/database';
import { DISK_FULL, isDiskFull } from '#store/disk';
import { QueryError } from '#store/search/query';
import { BackloggedError } from '#stream/transport';

const RETRY_AFTER_SECONDS: Record<number, string> = { 429: '1', 503: '1', 507: '30' };

function statusOf(error: unknown): number {
  if (error instanceof HttpException) return error.getStatus();
  if (error instanceof UserError) return 400;
  if (error instanceof BackloggedError) return 429;
  // Fastify's own refusals, such as a body that is too large, carry their status.
  const { statusCode } = Object(error) as { statusCode?: number };
  return statusCode ?? 503;
}

/** Every failure is answered as `{statusCode, message}`. Every request is safe to repeat, so the unknown ones are 503. */
export class ErrorFilter implements ExceptionFilter {
  catch(thrown: unknown, host: ArgumentsHost): void {
    const error = isDiskFull(thrown) ? new HttpException(DISK_FULL, 507) : thrown;
    const statusCode = statusOf(error);
    const reply = host.switchToHttp().getResponse<FastifyReply>();
    const unexplained = statusCode >= 500 && !(error instanceof HttpException);
    if (unexplained) {
      const stack = error instanceof Error && !(error instanceof StoreError) ? error.stack : undefined;
      log.error({ reason: messageOf(error), stack }, 'a request failed');
    }
    if (statusCode in RETRY_AFTER_SECONDS) void reply.header('Retry-After', RETRY_AFTER_SECONDS[statusCode]);
    const message = unexplained
      ? "the request failed and can be tried again; the server's log says why"
      : messageOf(error);
    const place = error instanceof QueryError ? error.place : undefined;
    void reply
      .status(statusCode)
      .type('application/json')
      .send({ statusCode, message, ...place });
  }
}
