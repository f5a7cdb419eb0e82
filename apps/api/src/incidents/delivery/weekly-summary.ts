import { Inject, Injectable } from '@nestjs/common';
import { DateTime } from 'luxon';
import type { Figures } from '#contracts/figures';
import { type AlertSettings, WEEKDAYS } from '#platform/settings/alert-settings';
import { SETTINGS } from '#platform/settings/settings';
import { IncidentsRepository } from '#store/incidents.repository';
import { FiguresService } from '../../figures/figures.service.js';
import { counted, type IncidentRecord, percent } from '../incident-record.js';
import { WatchesService } from '../watches.service.js';
import type { Message } from './message.js';

/** The busiest, so that a message stays under 20 kB. */
const MOST_MONITORS = 25;
const MOST_INCIDENTS = 100_000;

type Schedule = Pick<AlertSettings, 'summaryAt' | 'summaryTimeZone'>;
type Week = Pick<Figures, 'posts' | 'scored' | 'emotions'>;

/** The last time that a summary was due. */
export function lastSummaryTime({ summaryAt, summaryTimeZone }: Schedule, now: number): DateTime | undefined {
  if (summaryAt === 'off') return undefined;
  const [day, hour, minute] = summaryAt.split(/ +|:/) as [string, string, string];
  const thisWeek = DateTime.fromMillis(now, { zone: summaryTimeZone })
    .startOf('week')
    .plus({ days: WEEKDAYS.indexOf(day.slice(0, 3)) });
  return [thisWeek, thisWeek.minus({ weeks: 1 })]
    .map((date) => date.set({ hour: Number(hour), minute: Number(minute) }))
    .find((time) => time.toMillis() <= now);
}

const weekOf = ({ posts, scored, emotions }: Figures): Week => ({ posts, scored, emotions });

function inWords({ posts, scored, emotions }: Week): string {
  const shares = scored > 0 ? `, ${percent(emotions.anger / scored)} anger, ${percent(emotions.joy / scored)} joy` : '';
  return `${counted(posts)} posts${shares}`;
}

@Injectable()
export class WeeklySummary {
  constructor(
    @Inject(SETTINGS) private readonly settings: Schedule,
    private readonly watches: WatchesService,
    private readonly figures: FiguresService,
    private readonly incidents: IncidentsRepository<IncidentRecord>,
  ) {}

  get lastDue(): DateTime | undefined {
    return lastSummaryTime(this.settings, Date.now());
  }

  /** The week up to `end`, against the week before. */
  async compose(end: DateTime, linkTo: (view: Record<string, string>) => string): Promise<Message> {
    const edge = (weeks: number): number => end.minus({ weeks }).toMillis();
    const range = { from: edge(1), to: edge(0) };
    const subjects = await this.watches.subjects();
    const selections = subjects.map(({ selection }) => selection);
    const [weeks, weeksBefore, raised] = await Promise.all([
      this.figures.summaries(range, selections),
      this.figures.summaries({ from: edge(2), to: edge(1) }, selections),
      this.incidents.overlapping(range, MOST_INCIDENTS),
    ]);
    const monitors = subjects
      .map(({ id, name }, index) => ({
        id,
        name,
        ...weekOf(weeks[index]!),
        previous: weekOf(weeksBefore[index]!),
        incidents: raised.filter(({ subject }) => subject === id).length,
      }))
      .sort((a, b) => b.posts - a.posts)
      .slice(0, MOST_MONITORS);
    const outages = raised.filter(({ kind }) => kind === 'source').length;
    const omitted = subjects.length - monitors.length;

    const span = { from: new Date(range.from).toISOString(), to: new Date(range.to).toISOString() };
    const link = linkTo(span);
    return {
      type: 'summary.weekly',
      timestamp: span.to,
      heading: `The week to ${end.toFormat('d LLLL y', { locale: 'en' })}`,
      paragraphs: [
        ...monitors.map(
          (week) =>
            `${week.name}: ${inWords(week)}. The week before: ${inWords(week.previous)}. Incidents: ${week.incidents}.`,
        ),
        ...(omitted > 0 ? [`Quieter monitors left out: ${omitted}.`] : []),
        ...(outages > 0 ? [`Outages of sources, which may have left gaps: ${outages}.`] : []),
      ],
      link,
      data: { ...span, link, monitors, omitted, outages },
    };
  }
}
