import { Injectable } from '@nestjs/common';
import type { Step, Summary, Timeseries } from '#contracts/figures';
import type { RangeQuery, TimeseriesQuery } from '#contracts/queries';
import { FiguresRepository, type IntervalSums } from '#store/figures.repository';
import { SourcesRepository } from '#store/sources.repository';
import { addSums, figuresOf } from '#store/sums';
import type { TimeRange } from '#store/time-range';
import { edgesOf, nextStep, rangeOf, startOfStep, stepFor } from './calendar.js';

export interface ViewQuery extends TimeseriesQuery {
  lastMs?: number;
}

export interface View {
  summary: Summary;
  timeseries: Timeseries;
}

const iso = (ms: number): string => new Date(ms).toISOString();
const NOTHING = figuresOf(addSums([]));

function summaryOf(intervals: IntervalSums[]): Summary {
  const [first, last] = [intervals[0]?.first, intervals.at(-1)?.last];
  return {
    ...figuresOf(addSums(intervals)),
    first: first === undefined ? null : iso(first),
    last: last === undefined ? null : iso(last),
  };
}

/** Widens a span to whole steps, but not past `limits`. */
function inWholeSteps(span: TimeRange, limits: TimeRange, query: ViewQuery): TimeRange & { step: Step } {
  const step = query.step ?? stepFor(span);
  return {
    step,
    from: Math.max(startOfStep(span.from, step, query.timeZone), limits.from),
    to: Math.min(nextStep(startOfStep(span.to - 1, step, query.timeZone), step, query.timeZone), limits.to),
  };
}

@Injectable()
export class FiguresService {
  constructor(
    private readonly figures: FiguresRepository,
    private readonly sources: SourcesRepository,
  ) {}

  async summary(query: RangeQuery): Promise<Summary> {
    const { from, to } = rangeOf(query);
    return summaryOf(await this.figures.sumsBetween([from, to]));
  }

  /** The summary is the sum of the points, from one read, so the two always agree. */
  async view(query: ViewQuery): Promise<View> {
    const { timeZone } = query;
    const limits = rangeOf(query);
    const span = await this.spanOf(query, limits);
    if (!span) {
      return { summary: summaryOf([]), timeseries: { step: query.step ?? '1m', timeZone, points: [], outages: [] } };
    }
    const { step, ...range } = inWholeSteps(span, limits, query);
    const edges = edgesOf(range, step, timeZone);
    const [intervals, outages] = await Promise.all([
      this.figures.sumsBetween(edges),
      this.sources.outages(range.from, range.to),
    ]);
    const byStart = new Map(intervals.map((sums) => [sums.start, figuresOf(sums)]));
    const points = edges
      .slice(0, -1)
      .map((from, index) => ({ from: iso(from), to: iso(edges[index + 1]!), ...(byStart.get(from) ?? NOTHING) }));
    return { summary: summaryOf(intervals), timeseries: { step, timeZone, points, outages } };
  }

  /** An end that the query leaves open is that of the stored posts. */
  private async spanOf(query: ViewQuery, limits: TimeRange): Promise<TimeRange | undefined> {
    let span = limits;
    if (query.lastMs) {
      span = { from: Math.max(Date.now() - query.lastMs, limits.from), to: Math.min(Date.now() + 1, limits.to) };
    } else if (!query.from || !query.to) {
      const [stored] = await this.figures.sumsBetween([limits.from, limits.to]);
      if (!stored) return undefined;
      span = { from: query.from ? limits.from : stored.first, to: query.to ? limits.to : stored.last + 60_000 };
    }
    return span.from < span.to ? span : undefined;
  }
}
