import { Inject, Injectable } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Incident } from '#contracts/incidents';
import { SETTINGS, type Settings } from '#platform/settings/settings';
import { IncidentsRepository } from '#store/incidents.repository';
import { incidentOf, type IncidentRecord } from '../incident-record.js';
import { IncidentsService } from '../incidents.service.js';
import { type Message, shortened } from './message.js';
import { WeeklySummary } from './weekly-summary.js';

// These keep a message under 20 kB.
const MOST_PHRASES = 8;
const MOST_HISTORY = 5;
const LONGEST_NAME = 200;
const LONGEST_POST = 500;

const HEADINGS = { raised: '', escalated: 'Growing. ', resolved: 'Resolved. ' };

export interface Notice {
  /** The same in every attempt and every replica. */
  id: string;
  at: number;
  /** Reads the store as it is now, so that a retry never quotes a post that has been deleted since. */
  compose(): Promise<Message>;
}

/** Notices are worked out from the incidents and the clock. With no queue to write as well, a crash can lose none. */
@Injectable()
export class NoticesService {
  constructor(
    @Inject(SETTINGS) private readonly settings: Pick<Settings, 'publicUrl' | 'port'>,
    private readonly host: HttpAdapterHost,
    private readonly repository: IncidentsRepository<IncidentRecord>,
    private readonly incidents: IncidentsService,
    private readonly summary: WeeklySummary,
  ) {}

  /** Oldest first. */
  async since(ms: number): Promise<Notice[]> {
    const notices: Notice[] = [];
    for (const { id, history } of (await this.repository.changedSince(ms)).map(incidentOf)) {
      for (const { type, at } of history) {
        if (type === 'acknowledged') continue;
        const time = Date.parse(at);
        notices.push({ id: `${id}-${type}-${time}`, at: time, compose: () => this.messageOf(id, type, at) });
      }
    }
    const end = this.summary.lastDue;
    if (end) {
      const compose = (): Promise<Message> => this.summary.compose(end, (view) => this.linkTo(view));
      notices.push({ id: `summary-${end.toMillis()}`, at: end.toMillis(), compose });
    }
    return notices.filter(({ at }) => at >= ms).sort((a, b) => a.at - b.at);
  }

  private async messageOf(id: string, type: keyof typeof HEADINGS, timestamp: string): Promise<Message> {
    const { reasons, ...whole } = await this.incidents.detail(id);
    const incident: Incident = { ...whole, history: whole.history.slice(-MOST_HISTORY) };
    const link = this.linkTo({ page: 'incidents', incident: id });
    const why = type === 'resolved' ? null : reasons;
    const phrases = [
      ...(why?.hashtags.slice(0, 2).map(({ q }) => q) ?? []),
      ...(why?.phrases.map(({ value }) => value) ?? []),
    ]
      .slice(0, MOST_PHRASES)
      .map((phrase) => shortened(phrase, LONGEST_NAME / 2));
    const posts = (why?.typical ?? []).map(({ source, id, author, createdAt, title, text }) => ({
      source,
      id,
      author: author && shortened(author, LONGEST_NAME),
      createdAt,
      text: shortened([title, text].filter(Boolean).join(': '), LONGEST_POST),
    }));
    const facts = [
      incident.summary,
      ...(phrases.length > 0 ? [`What rose: ${phrases.join(', ')}`] : []),
      ...posts.map(({ source, author, text }) => `“${text}” (${author ?? source})`),
    ];
    return {
      type: `incident.${type}`,
      timestamp,
      heading: HEADINGS[type] + incident.title,
      paragraphs: type === 'resolved' ? [] : facts,
      link,
      data: { incident, link, phrases, posts },
    };
  }

  private linkTo(view: Record<string, string>): string {
    const address = (this.host.httpAdapter.getHttpServer() as Server).address() as AddressInfo | null;
    const link = new URL(this.settings.publicUrl ?? `http://127.0.0.1:${address?.port ?? this.settings.port}`);
    link.search = new URLSearchParams(view).toString();
    return link.href;
  }
}
