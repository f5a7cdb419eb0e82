import { type DynamicModule, Module } from '@nestjs/common';
import { Database } from './database.js';
import { DeadLettersRepository } from './dead-letters.repository.js';
import { Disk } from './disk.js';
import { FiguresRepository } from './figures.repository.js';
import { ImportsRepository } from './imports.repository.js';
import { MarksRepository } from './marks.repository.js';
import { OrphansRepository } from './orphans.repository.js';
import { PostWritesRepository } from './post-writes.repository.js';
import { PostsRepository } from './posts.repository.js';
import { PurgeRepository } from './purge.repository.js';
import { CorrectionsRepository } from './corrections.repository.js';
import { Matcher } from './matcher.js';
import { MonitorsRepository } from './monitors.repository.js';
import { ReasonsRepository } from './reasons.repository.js';
import { RecordsRepository } from './records.repository.js';
import { RollupsRepository } from './rollups.repository.js';
import { SourcesRepository } from './sources.repository.js';
import { StateRepository } from './state.repository.js';

const REPOSITORIES = [
  DeadLettersRepository,
  FiguresRepository,
  ImportsRepository,
  MarksRepository,
  Matcher,
  OrphansRepository,
  PostWritesRepository,
  PostsRepository,
  PurgeRepository,
  CorrectionsRepository,
  MonitorsRepository,
  ReasonsRepository,
  RecordsRepository,
  RollupsRepository,
  SourcesRepository,
  StateRepository,
];

@Module({})
export class StoreModule {
  static on(database: Database, disk: Disk): DynamicModule {
    const providers = [{ provide: Database, useValue: database }, { provide: Disk, useValue: disk }, ...REPOSITORIES];
    return { module: StoreModule, global: true, providers, exports: providers };
  }
}
