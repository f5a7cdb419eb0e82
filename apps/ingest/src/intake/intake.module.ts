import { Module } from '@nestjs/common';
import { ImportLogRepository } from '#store/import-log.repository';
import { ImportsController } from './imports.controller.js';
import { ImportsService } from './imports.service.js';
import { IntakeController } from './intake.controller.js';
import { IntakeService } from './intake.service.js';

/** Posts and files that arrive over HTTP. */
@Module({
  controllers: [IntakeController, ImportsController],
  providers: [IntakeService, ImportsService, ImportLogRepository],
})
export class IntakeModule {}
