import { Module } from '@nestjs/common';
import { StoriesRepository } from '#store/stories.repository';
import { CasesService } from './cases.service.js';
import { ExportService } from './export.service.js';
import { QueueController } from './queue.controller.js';
import { QueueService } from './queue.service.js';
import { RankingService } from './ranking.service.js';

/** The triage routes. */
@Module({
  controllers: [QueueController],
  providers: [CasesService, ExportService, QueueService, RankingService, StoriesRepository],
})
export class QueueModule {}
