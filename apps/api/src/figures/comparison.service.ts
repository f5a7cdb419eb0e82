import { Injectable } from '@nestjs/common';
import type { CompareQuery, Comparison } from '#contracts/analysis';
import type { Filter } from '#contracts/queries';
import { UserError } from '#platform/user-error';
import type { Catalogue } from '#store/catalogue';
import { FiguresRepository } from '#store/figures.repository';
import { MonitorsRepository } from '#store/monitors.repository';
import { rangeOf } from './calendar.js';
import { FiguresService, type View } from './figures.service.js';

interface Contender {
  label: string;
  filter: Filter;
}

@Injectable()
export class ComparisonService {
  constructor(
    private readonly monitors: MonitorsRepository,
    private readonly figures: FiguresService,
    private readonly repository: FiguresRepository,
  ) {}

  async compare(query: CompareQuery): Promise<Comparison> {
    const catalogue = await this.monitors.catalogue();
    const contenders = await this.contendersOf(query, catalogue);
    const selections = contenders.map(({ filter }) => catalogue.select(filter));
    const [[whole, ...views], previous] = await Promise.all([
      this.figures.views(query, [catalogue.select(query), ...selections]) as Promise<[View, ...View[]]>,
      query.from ? this.figures.previous(query, selections) : [],
    ]);
    const posts = query.by ? whole.summary.posts : views.reduce((sum, { summary }) => sum + summary.posts, 0);
    const series = views.map(({ summary, timeseries }, index) => ({
      ...contenders[index]!,
      shareOfVoice: posts && summary.posts / posts,
      summary: { ...summary, previous: previous[index] },
      points: timeseries.points,
    }));
    const { step, timeZone, outages } = whole.timeseries;
    return { step, timeZone, outages, posts, series };
  }

  private async contendersOf(query: CompareQuery, catalogue: Catalogue): Promise<Contender[]> {
    const { q, monitor, field, value, monitors, by } = query;
    if (monitors && !by && !monitor) {
      return monitors
        .split(',')
        .map((id) => ({ label: catalogue.monitor(id)?.name ?? id, filter: { q, field, value, monitor: id } }));
    }
    if (by && !monitors && field === undefined) {
      const values = await this.repository.commonestValues(by, catalogue.select(query), rangeOf(query), query.limit);
      return values.map((each) => ({ label: each, filter: { q, monitor, field: by, value: each } }));
    }
    throw new UserError('compare takes either `monitors` (without `monitor`) or `by` (without `field`)');
  }
}
