import { type DynamicModule, Module, type Type } from '@nestjs/common';
import { ApiModule } from '#apps/api/src/api.module';
import { DeadLettersModule } from '#apps/ingest/src/dead-letters/dead-letters.module';
import { InputModule } from '#apps/ingest/src/input/input.module';
import { IntakeModule } from '#apps/ingest/src/intake/intake.module';
import { SourcesModule } from '#apps/ingest/src/sources/sources.module';
import { EngineModule } from '#apps/scorer/src/engine.module';
import { RescoreModule } from '#apps/scorer/src/rescore/rescore.module';
import { ScorerModule } from '#apps/scorer/src/scorer.module';
import { QueueModule } from '#apps/triage/src/queue/queue.module';
import { TriageModule } from '#apps/triage/src/triage.module';
import { WriterModule } from '#apps/writer/src/writer.module';
import { Access } from '#platform/access/access';
import { type Role, SETTINGS, type Settings } from '#platform/settings/settings';
import { StoreModule } from '#store/store.module';
import { Transport } from '#stream/transport';
import type { Adapters } from './adapters.js';
import { HealthController } from './health.controller.js';

/** An api server also takes posts and scores on request, so that a user needs one address. */
const MODULES: Record<Role, Type[]> = {
  ingest: [IntakeModule, DeadLettersModule, InputModule, SourcesModule],
  scorer: [ScorerModule],
  triage: [TriageModule],
  writer: [WriterModule],
  api: [ApiModule, QueueModule, IntakeModule, DeadLettersModule, EngineModule, RescoreModule],
};

@Module({ controllers: [HealthController] })
export class RootModule {
  static of(settings: Settings, access: Access, { transport, database, disk }: Adapters): DynamicModule {
    const providers = [
      { provide: SETTINGS, useValue: settings },
      { provide: Access, useValue: access },
      { provide: Transport, useValue: transport },
    ];
    const services = new Set(settings.role.flatMap((role) => MODULES[role]));
    const imports = [...(database ? [StoreModule.on(database, disk)] : []), ...services];
    return { module: RootModule, global: true, imports, providers, exports: providers };
  }
}
