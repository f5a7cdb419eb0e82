import { AlertingRepository } from '#store/alerting.repository';
import { DeliveriesRepository } from '#store/deliveries.repository';
import { IncidentsRepository } from '#store/incidents.repository';
import { AlertJob } from './watching/alert-job.js';
import { AlertsController } from './alerts.controller.js';
import { BacktestService } from './backtest.service.js';
import { CountsService } from './counts.service.js';
import { Courier } from './delivery/courier.js';
import { NoticesService } from './delivery/notices.service.js';
import { WeeklySummary } from './delivery/weekly-summary.js';
import { EventClock } from './watching/event-clock.js';
import { IncidentsController } from './incidents.controller.js';
import { IncidentsService } from './incidents.service.js';
import { MonitorWatcher } from './watching/monitor-watcher.js';
import { SourceWatcher } from './watching/source-watcher.js';
import { WatchesService } from './watches.service.js';

export const INCIDENT_CONTROLLERS = [AlertsController, IncidentsController];

export const INCIDENT_PROVIDERS = [
  AlertingRepository,
  DeliveriesRepository,
  IncidentsRepository,
  AlertJob,
  BacktestService,
  CountsService,
  Courier,
  EventClock,
  IncidentsService,
  MonitorWatcher,
  NoticesService,
  SourceWatcher,
  WatchesService,
  WeeklySummary,
];
