import { Module } from '@nestjs/common';
import { BackupController } from './backup/backup.controller.js';
import { CorrectionsController } from './corrections/corrections.controller.js';
import { ExportController } from './export/export.controller.js';
import { SheetsService } from './export/sheets.service.js';
import { ComparisonService } from './figures/comparison.service.js';
import { FiguresController } from './figures/figures.controller.js';
import { FiguresService } from './figures/figures.service.js';
import { INCIDENT_CONTROLLERS, INCIDENT_PROVIDERS } from './incidents/incident-parts.js';
import { LiveFeed } from './live/live-feed.js';
import { LiveGateway } from './live/live.gateway.js';
import { LiveService } from './live/live.service.js';
import { UpdatesController } from './live/updates.controller.js';
import { ConfiguredMonitors } from './monitors/configured-monitors.js';
import { MonitorsController } from './monitors/monitors.controller.js';
import { MutesController } from './monitors/mutes.controller.js';
import { NotesController } from './monitors/notes.controller.js';
import { PostsController } from './posts/posts.controller.js';
import { ReasonsController } from './reasons/reasons.controller.js';
import { ReasonsService } from './reasons/reasons.service.js';
import { StatusController } from './status/status.controller.js';
import { StatusService } from './status/status.service.js';

@Module({
  controllers: [
    BackupController,
    CorrectionsController,
    ExportController,
    FiguresController,
    UpdatesController,
    MonitorsController,
    MutesController,
    NotesController,
    PostsController,
    ReasonsController,
    StatusController,
    ...INCIDENT_CONTROLLERS,
  ],
  providers: [
    SheetsService,
    ComparisonService,
    FiguresService,
    LiveFeed,
    LiveGateway,
    LiveService,
    ConfiguredMonitors,
    ReasonsService,
    StatusService,
    ...INCIDENT_PROVIDERS,
  ],
})
export class ApiModule {}
