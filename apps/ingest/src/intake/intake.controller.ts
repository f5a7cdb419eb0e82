import { Controller, Post, Req, Res } from '@nestjs/common';
import { ApiBody, ApiConsumes, ApiOperation, ApiResponse } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { type IntakeResult, intakeResultSchema } from '#contracts/intake';
import { inMegabytes, MAX_REQUEST_BYTES } from '#formats/limits';
import { type Intake, IntakeService } from './intake.service.js';
import { withBody } from './request-body.js';

const EXAMPLE = [{ id: '41', source: 'shop', author: 'wren', text: 'Kettle died again', fields: { region: 'north' } }];

/** A failure keeps the lists, and adds what every failure has. */
export function answer({ cutOff, ...result }: Intake, reply: FastifyReply): IntakeResult {
  const statusCode = cutOff ?? (result.accepted === 0 && result.rejected.length > 0 ? 400 : 200);
  void reply.status(statusCode);
  if (statusCode === 200) return result;
  const { index, reason } = result.rejected.at(cutOff ? -1 : 0)!;
  return Object.assign(result, { statusCode, message: `record ${index}: ${reason}` });
}

@Controller('api/v1/posts')
export class IntakeController {
  constructor(private readonly intake: IntakeService) {}

  @Post()
  @ApiOperation({ summary: 'Take posts, edits and deletes; the answer comes when they are durable' })
  @ApiConsumes('application/json', 'application/x-ndjson')
  @ApiBody({ schema: { type: 'array', items: { type: 'object' }, example: EXAMPLE } })
  @ApiResponse({ status: 200, standardSchema: intakeResultSchema })
  @ApiResponse({ status: 400, description: 'No record was good', standardSchema: intakeResultSchema })
  @ApiResponse({
    status: 413,
    description: `The body is larger than ${inMegabytes(MAX_REQUEST_BYTES)}; the posts up to there are kept`,
    standardSchema: intakeResultSchema,
  })
  @ApiResponse({ status: 507, description: 'The disk is full; send the same body again when there is room' })
  async take(@Req() request: FastifyRequest, @Res({ passthrough: true }) reply: FastifyReply): Promise<IntakeResult> {
    return answer(await withBody(request, (body) => this.intake.take(body)), reply);
  }
}
