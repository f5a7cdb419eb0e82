import { Module } from '@nestjs/common';
import { EngineService } from './engine.service.js';
import { ScoreController } from './score.controller.js';

/** Scoring on request, without the stream. */
@Module({ controllers: [ScoreController], providers: [EngineService], exports: [EngineService] })
export class EngineModule {}
