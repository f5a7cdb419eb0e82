import { ConflictException, Injectable } from '@nestjs/common';
import type { Incident, IncidentDetail, IncidentsQuery } from '#contracts/incidents';
import { log } from '#platform/log';
import { messageOf } from '#platform/user-error';
import { type Answer, type Answered, IncidentsRepository } from '#store/incidents.repository';
import { MonitorsRepository } from '#store/monitors.repository';
import { Transport } from '#stream/transport';
import { rangeOf } from '../figures/calendar.js';
import { mustExist } from '../found.js';
import { ReasonsService } from '../reasons/reasons.service.js';
import { DAY_MS, HOUR_MS } from './detector/tally.js';
import { hasEnded } from './detector/watch.js';
import { incidentOf, type IncidentRecord } from './incident-record.js';

/** An incident is explained early and on few posts, so its phrases are held against a longer time than its own. */
const BASELINE_LENGTHS = 10;

@Injectable()
export class IncidentsService {
  constructor(
    private readonly incidents: IncidentsRepository<IncidentRecord>,
    private readonly monitors: MonitorsRepository,
    private readonly reasons: ReasonsService,
    private readonly transport: Transport,
  ) {}

  async list(query: IncidentsQuery): Promise<Incident[]> {
    const { monitor, limit } = query;
    const subject = monitor ? ((await this.monitors.catalogue()).monitor(monitor)?.id ?? monitor) : undefined;
    return (await this.incidents.overlapping(rangeOf(query), limit, subject)).map(incidentOf);
  }

  async detail(id: string): Promise<IncidentDetail> {
    const incident = incidentOf(await this.stored(id));
    return { ...incident, reasons: await this.reasonsOf(incident) };
  }

  /** Giving an answer twice changes nothing. */
  async answer(id: string, type: Answer['type']): Promise<Incident> {
    const incident = incidentOf(await this.stored(id));
    if (incident.status === type) return incident;
    if (incident.status === 'resolved') throw new ConflictException('the incident is resolved already');
    await this.incidents.answer(id, { type, level: incident.level, at: Date.now() });
    return this.announce(id);
  }

  /** Only for the job that watches. */
  async save(record: IncidentRecord): Promise<void> {
    await this.incidents.put(record, hasEnded(record.episode));
    await this.announce(record.id);
  }

  /** Worked out when asked, so that a deleted post is in no incident. */
  private async reasonsOf({ kind, monitor, emotion, from, to }: Incident): Promise<IncidentDetail['reasons']> {
    if (kind === 'source' || (monitor && !(await this.monitors.catalogue()).monitor(monitor))) return null;
    const lengthMs = Math.min(Math.max((Date.parse(to) - Date.parse(from)) * BASELINE_LENGTHS, HOUR_MS), 7 * DAY_MS);
    const baselineFrom = new Date(Date.parse(from) - lengthMs).toISOString();
    const query = { monitor, from, to, baselineFrom, baselineTo: from, timeZone: 'UTC' };
    const reasons = { ...(await this.reasons.explain({ ...query, emotion })), emotion };
    if (!emotion || reasons.phrases.length > 0) return reasons;
    // A storm out of a calm has too little of its emotion before it to stand out from.
    const ofAllPosts = await this.reasons.explain(query);
    return ofAllPosts.phrases.length > 0 ? ofAllPosts : reasons;
  }

  private async stored(id: string): Promise<Answered<IncidentRecord>> {
    const record = await this.incidents.withId(id);
    mustExist(record, 'incident');
    return record;
  }

  private async announce(id: string): Promise<Incident> {
    const incident = incidentOf(await this.stored(id));
    // Not waited for: the broker's absence may be the very incident.
    this.transport.send('updates', [{ type: 'incident', incident }]).catch((error: unknown) => {
      log.warn({ reason: messageOf(error) }, 'dashboards missed an incident');
    });
    return incident;
  }
}
