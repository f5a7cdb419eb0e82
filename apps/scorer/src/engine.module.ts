import { Module } from '@nestjs/common';
import { EngineService } from './engine.service.js';
import { ExplainService } from './explain.service.js';
import { ScoreController } from './score.controller.js';

/** Scoring on request, without the stream. */
@Module({ controllers: [ScoreController], providers: [EngineService, ExplainService], exports: [EngineService] })
export class EngineModule {}
