import { Module } from '@nestjs/common';
import { EngineModule } from './engine.module.js';
import { ScorerController } from './scorer.controller.js';

@Module({ imports: [EngineModule], controllers: [ScorerController] })
export class ScorerModule {}
