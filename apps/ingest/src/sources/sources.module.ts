import { Module } from '@nestjs/common';
import { SourcesService } from './sources.service.js';

@Module({ providers: [SourcesService] })
export class SourcesModule {}
