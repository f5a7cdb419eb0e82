import { Module } from '@nestjs/common';
import { TriageController } from './triage.controller.js';

/** The stage between the scorer and the writer. It needs no store. */
@Module({ controllers: [TriageController] })
export class TriageModule {}
