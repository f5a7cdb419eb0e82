import { applyDecorators, Controller, Delete, Get, HttpCode, Param, Post, Query, Req, Res } from '@nestjs/common';
import { ApiBody, ApiConsumes, ApiExcludeEndpoint, ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import {
  type ImportList,
  importListSchema,
  type ImportPreview,
  importPreviewSchema,
  importStartSchema,
  type ImportSummary,
  importSummarySchema,
  importTallySchema,
  type IntakeResult,
  rejectedRowsSchema,
  type UndoResult,
  undoResultSchema,
  type UploadQuery,
  uploadQuerySchema,
} from '#contracts/intake';
import type { Bytes } from '#formats/bytes/chunks';
import { MAX_UPLOAD_BYTES, tooLarge } from '#formats/limits';
import { previewOf } from '#formats/posts/preview';
import { UserError } from '#platform/user-error';
import { ImportsService } from './imports.service.js';
import { answer } from './intake.controller.js';
import { IntakeService } from './intake.service.js';
import { parsedBody, withBody } from './request-body.js';

const TakesFile = (summary: string): MethodDecorator =>
  applyDecorators(
    HttpCode(200),
    ApiOperation({ summary }),
    ApiConsumes('application/octet-stream'),
    ApiBody({ schema: { type: 'string', format: 'binary' } }),
  );

function withUpload<Result>(request: FastifyRequest, use: (bytes: Bytes) => Promise<Result>): Promise<Result> {
  return withBody(request, async (bytes) => {
    if (request.headers['content-type']?.startsWith('multipart/')) {
      throw new UserError('send the file itself as the body, not in a form: with curl, --data-binary @FILE');
    }
    if (Number(request.headers['content-length']) > MAX_UPLOAD_BYTES) throw tooLarge(MAX_UPLOAD_BYTES);
    return use(bytes);
  });
}

@Controller('api/v1/imports')
export class ImportsController {
  constructor(
    private readonly imports: ImportsService,
    private readonly intake: IntakeService,
  ) {}

  @Post('preview')
  @TakesFile('The columns and first posts that an import of this file would find')
  @ApiOkResponse({ standardSchema: importPreviewSchema })
  preview(
    @Req() request: FastifyRequest,
    @Query({ schema: uploadQuerySchema }) { name, ...options }: UploadQuery,
  ): Promise<ImportPreview> {
    return withUpload(request, (bytes) => previewOf({ name, bytes, maxBytes: MAX_UPLOAD_BYTES }, options));
  }

  @Post()
  @TakesFile('Import a file; the answer comes when all of it is stored')
  @ApiOkResponse({ standardSchema: importSummarySchema })
  upload(
    @Req() request: FastifyRequest,
    @Query({ schema: uploadQuerySchema }) query: UploadQuery,
  ): Promise<ImportSummary> {
    return withUpload(request, (bytes) => this.imports.upload(bytes, query));
  }

  @Get()
  @ApiOperation({ summary: 'The latest imports' })
  @ApiOkResponse({ standardSchema: importListSchema })
  async list(): Promise<ImportList> {
    return { imports: await this.imports.list() };
  }

  @Delete(':id')
  @ApiOperation({ summary: 'Undo an import: remove its posts, except those that also came another way' })
  @ApiOkResponse({ standardSchema: undoResultSchema })
  async undo(@Param('id') id: string): Promise<UndoResult> {
    return { removed: await this.imports.undo(id) };
  }

  // The routes below serve `moodwire import`, which reads files of any size itself and sends them in batches.

  @Post('start')
  @ApiExcludeEndpoint()
  async start(@Req() request: FastifyRequest): Promise<ImportSummary> {
    return this.imports.start(await parsedBody(request, importStartSchema));
  }

  @Post(':id/posts')
  @ApiExcludeEndpoint()
  async posts(
    @Param('id') id: string,
    @Req() request: FastifyRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<IntakeResult> {
    await this.imports.open(id);
    return answer(await withBody(request, (body) => this.intake.take(body, id)), reply);
  }

  @Post(':id/rejections')
  @ApiExcludeEndpoint()
  async rejections(@Param('id') id: string, @Req() request: FastifyRequest): Promise<IntakeResult> {
    const rejected = await parsedBody(request, rejectedRowsSchema);
    await this.imports.deliver(await this.imports.open(id), { events: [], rejected });
    return { accepted: rejected.length, rejected: [] };
  }

  @Post(':id/finish')
  @ApiExcludeEndpoint()
  async finish(@Param('id') id: string, @Req() request: FastifyRequest): Promise<ImportSummary> {
    return this.imports.finish(id, await parsedBody(request, importTallySchema));
  }
}
