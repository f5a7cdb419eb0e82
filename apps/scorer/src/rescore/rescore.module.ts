import { Module } from '@nestjs/common';
import { RescoringRepository } from '#store/rescoring.repository';
import { EngineModule } from '../engine.module.js';
import { RescoreController } from './rescore.controller.js';
import { RescoreService } from './rescore.service.js';

/** Needs the store, so it runs in an api server and not in a scorer. */
@Module({ imports: [EngineModule], controllers: [RescoreController], providers: [RescoreService, RescoringRepository] })
export class RescoreModule {}
