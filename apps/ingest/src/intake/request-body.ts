import { PayloadTooLargeException } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { buffer } from 'node:stream/consumers';
import type { z } from 'zod';
import { type Bytes, limited } from '#formats/bytes/chunks';
import { MAX_REQUEST_BYTES, TooLargeError } from '#formats/limits';
import { describeIssues } from '#platform/describe-issues';
import { messageOf, UserError } from '#platform/user-error';

/** Lends out the body's bytes. What is left unread is discarded, so that a client that is still sending gets its answer. */
export async function withBody<Result>(
  { raw }: FastifyRequest,
  use: (bytes: Bytes) => Promise<Result>,
): Promise<Result> {
  try {
    return await use(raw.iterator({ destroyOnReturn: false }));
  } catch (error) {
    throw error instanceof TooLargeError ? new PayloadTooLargeException(error.message) : error;
  } finally {
    raw.on('data', () => undefined);
  }
}

export async function parsedBody<Body>(request: FastifyRequest, schema: z.ZodType<Body>): Promise<Body> {
  const text = (await withBody(request, (bytes) => buffer(limited(bytes, MAX_REQUEST_BYTES)))).toString();
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new UserError(`the body is not JSON: ${messageOf(error)}`);
  }
  const { data, error } = schema.safeParse(value);
  if (error) throw new UserError(describeIssues(error.issues));
  return data;
}
