import { Injectable } from '@nestjs/common';
import { EMOTIONS, recordOf } from '#contracts/emotions';
import type { Step, Summary, Timeseries } from '#contracts/figures';
import type { RangeQuery } from '#contracts/queries';
import { shareOf } from '#contracts/share';
import { UserError } from '#platform/user-error';
import { FiguresRepository, type IntervalSums } from '#store/figures.repository';
import { ALL_POSTS, type Selection } from '#store/selection';
import { SourcesRepository } from '#store/sources.repository';
import { addSums, figuresOf } from '#store/sums';
import type { TimeRange } from '#store/time-range';
import { edgesOf, nextStep, periodBefore, rangeOf, startOfStep, stepFor } from './calendar.js';

export interface Period extends RangeQuery {
  step?: Step;
  lastMs?: number;
}

export interface View {
  summary: Summary;
  timeseries: Timeseries;
}

const iso = (ms: number): string => new Date(ms).toISOString();

function summaryOf(intervals: IntervalSums[]): Summary {
  const figures = figuresOf(addSums(intervals));
  const { scored, emotions } = figures;
  return {
    ...figures,
    shares: scored > 0 ? recordOf(EMOTIONS, (emotion) => shareOf(emotions[emotion], scored)) : null,
    first: intervals[0] ? iso(intervals[0].first) : null,
    last: intervals[0] ? iso(intervals.reduce((last, interval) => Math.max(last, interval.last), 0)) : null,
  };
}

function pointsOf(intervals: IntervalSums[], edges: number[]): Timeseries['points'] {
  const byStart = new Map(edges.map((edge): [number, IntervalSums[]] => [edge, []]));
  for (const interval of intervals) byStart.get(interval.start)!.push(interval);
  return edges
    .slice(0, -1)
    .map((from, index) => ({ from: iso(from), to: iso(edges[index + 1]!), ...figuresOf(addSums(byStart.get(from)!)) }));
}

/** Widens a span to whole steps, but not past `limits`. */
function inWholeSteps(span: TimeRange, limits: TimeRange, period: Period): TimeRange & { step: Step } {
  const step = period.step ?? stepFor(span);
  return {
    step,
    from: Math.max(startOfStep(span.from, step, period.timeZone), limits.from),
    to: Math.min(nextStep(startOfStep(span.to - 1, step, period.timeZone), step, period.timeZone), limits.to),
  };
}

/** Every method answers for several selections at once, which costs little more than one. */
@Injectable()
export class FiguresService {
  constructor(
    private readonly figures: FiguresRepository,
    private readonly sources: SourcesRepository,
  ) {}

  async summaries({ from, to }: TimeRange, selections: Selection[]): Promise<Summary[]> {
    return (await this.figures.sumsBetween([from, to], selections)).map(summaryOf);
  }

  async previous(period: Period, selections: Selection[]): Promise<NonNullable<Summary['previous']>[]> {
    if (!period.from) throw new UserError('a previous period needs `from`');
    const range = rangeOf(period);
    const { from, to } = periodBefore(
      period.to ? range : { ...range, to: Math.max(Date.now(), range.from) },
      period.timeZone,
    );
    const sums = await this.figures.sumsBetween([from, to], selections);
    return sums.map((intervals) => ({ from: iso(from), to: iso(to), ...figuresOf(addSums(intervals)) }));
  }

  /** Each summary is the sum of its points, from one read, so the two always agree. */
  async views(period: Period, selections: Selection[]): Promise<View[]> {
    const { timeZone } = period;
    const limits = rangeOf(period);
    const span = await this.spanOf(period, limits);
    if (!span) {
      const timeseries = { step: period.step ?? '1m', timeZone, points: [], outages: [] };
      return selections.map(() => ({ summary: summaryOf([]), timeseries }));
    }
    const { step, ...range } = inWholeSteps(span, limits, period);
    const edges = edgesOf(range, step, timeZone);
    const [sums, outages] = await Promise.all([
      this.figures.sumsBetween(edges, selections),
      this.sources.outages(range.from, range.to),
    ]);
    return sums.map((intervals) => ({
      summary: summaryOf(intervals),
      timeseries: { step, timeZone, points: pointsOf(intervals, edges), outages },
    }));
  }

  /** An end that the period leaves open is that of all stored posts, so that every selection has the same steps. */
  private async spanOf(period: Period, limits: TimeRange): Promise<TimeRange | undefined> {
    let span = limits;
    if (period.lastMs) {
      span = { from: Math.max(Date.now() - period.lastMs, limits.from), to: Math.min(Date.now() + 1, limits.to) };
    } else if (!period.from || !period.to) {
      const [{ first, last }] = (await this.summaries(limits, [ALL_POSTS])) as [Summary];
      if (!first || !last) return undefined;
      span = {
        from: period.from ? limits.from : Date.parse(first),
        to: period.to ? limits.to : Date.parse(last) + 60_000,
      };
    }
    return span.from < span.to ? span : undefined;
  }
}
