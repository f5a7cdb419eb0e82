import { Module } from '@nestjs/common';
import { AssessorService } from './assessor.service.js';
import { TriageController } from './triage.controller.js';

/** The stage between the scorer and the writer. It needs no store. */
@Module({ controllers: [TriageController], providers: [AssessorService] })
export class TriageModule {}
