import { Body, Controller, Get, Param, Post, Query, StreamableFile } from '@nestjs/common';
import { ApiCreatedResponse, ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import {
  type Assignment,
  assignmentSchema,
  type Queue,
  type QueueQuery,
  queueQuerySchema,
  queueSchema,
  type StoryDetail,
  storyDetailSchema,
  type StoryScope,
  storyScopeSchema,
  type TriageExport,
  triageExportSchema,
  type VerdictInput,
  verdictSchema,
} from '#contracts/triage';
import { ExportService } from './export.service.js';
import { QueueService } from './queue.service.js';

@Controller('api/v1/triage')
export class QueueController {
  constructor(
    private readonly queue: QueueService,
    private readonly exports: ExportService,
  ) {}

  @Get()
  @ApiOperation({ summary: 'Stories, in the order in which to check them' })
  @ApiOkResponse({ standardSchema: queueSchema })
  list(@Query({ schema: queueQuerySchema }) query: QueueQuery): Promise<Queue> {
    return this.queue.queue(query);
  }

  @Get('export')
  @ApiOperation({ summary: 'The queue or the verdicts as a file' })
  async download(@Query({ schema: triageExportSchema }) query: TriageExport): Promise<StreamableFile> {
    return new StreamableFile(await this.exports.fileOf(query), {
      type: query.format === 'csv' ? 'text/csv; charset=utf-8' : 'application/x-ndjson',
      disposition: `attachment; filename="moodwire-${query.view}.${query.format}"`,
    });
  }

  @Get(':id')
  @ApiOperation({ summary: 'A story with its spread, emotions, posts and history' })
  @ApiOkResponse({ standardSchema: storyDetailSchema })
  detail(@Param('id') id: string, @Query({ schema: storyScopeSchema }) scope: StoryScope): Promise<StoryDetail> {
    return this.queue.detail(id, scope);
  }

  @Post(':id/assignment')
  @ApiOperation({ summary: 'Assign a story, or release it' })
  @ApiCreatedResponse({ standardSchema: storyDetailSchema })
  assign(
    @Param('id') id: string,
    @Query({ schema: storyScopeSchema }) scope: StoryScope,
    @Body({ schema: assignmentSchema }) assignment: Assignment,
  ): Promise<StoryDetail> {
    return this.queue.act(id, scope, assignment);
  }

  @Post(':id/verdict')
  @ApiOperation({ summary: 'Record a verdict, or reopen the story' })
  @ApiCreatedResponse({ standardSchema: storyDetailSchema })
  decide(
    @Param('id') id: string,
    @Query({ schema: storyScopeSchema }) scope: StoryScope,
    @Body({ schema: verdictSchema }) verdict: VerdictInput,
  ): Promise<StoryDetail> {
    return this.queue.act(id, scope, verdict);
  }
}
