import { Injectable } from '@nestjs/common';
import { ALL_POSTS_ID } from '#contracts/alert-terms';
import type { Backtest, BacktestQuery } from '#contracts/incidents';
import { UserError } from '#platform/user-error';
import { MonitorsRepository } from '#store/monitors.repository';
import { rangeOf } from '../figures/calendar.js';
import { FiguresService } from '../figures/figures.service.js';
import { CountsService } from './counts.service.js';
import { HISTORY_MS, historyEdges, LONGEST_WINDOW_MS } from './detector/baseline.js';
import { replay } from './detector/replay.js';
import { DAY_MS, floorTo, MINUTE_MS, stepsOf } from './detector/tally.js';
import { describeEpisode } from './incident-record.js';
import { ALL_POSTS_NAME, WatchesService } from './watches.service.js';

const USUAL_DAYS = 28;
const MOST_DAYS = 92;

/** Shows what would have been raised on stored posts, imported ones too. It stores and sends nothing. */
@Injectable()
export class BacktestService {
  constructor(
    private readonly monitors: MonitorsRepository,
    private readonly watches: WatchesService,
    private readonly figures: FiguresService,
    private readonly counts: CountsService,
  ) {}

  async run(query: BacktestQuery): Promise<Backtest> {
    const selection = await this.monitors.select(query);
    const subject = await this.watches.subject(query.monitor || ALL_POSTS_ID);
    const sensitivity = query.sensitivity ?? subject?.rules.sensitivity ?? 'normal';
    const [summary] = await this.figures.summaries(rangeOf(query), [selection]);
    const { first, last } = summary!;
    if (!first || !last) return { from: null, to: null, sensitivity, incidents: [] };

    const to = Date.parse(last) + MINUTE_MS;
    const from = Math.max(Date.parse(first), query.from ? 0 : to - USUAL_DAYS * DAY_MS);
    if (to - from > MOST_DAYS * DAY_MS) throw new UserError(`a backtest covers at most ${MOST_DAYS} days at a time`);
    const fineFrom = floorTo(from, MINUTE_MS) - LONGEST_WINDOW_MS;
    const edges = [
      ...historyEdges(from).filter((edge) => edge < fineFrom),
      ...stepsOf({ from: fineFrom, to: to + 1 }, MINUTE_MS),
    ].filter((edge) => edge >= 0);
    const [[tally], gaps] = await Promise.all([
      this.counts.tallies(edges, [selection]),
      this.counts.gaps({ from: from - HISTORY_MS, to }),
    ]);
    const episodes = await replay({
      tally: tally!,
      span: { from, to },
      rules: { sensitivity, thresholds: subject?.rules.thresholds ?? [] },
      gaps: gaps.filter((gap) => gap.to < Infinity),
      countAuthors: this.counts.authorsOf(selection, { imports: true }),
    });
    const name = query.q?.trim() || query.value || subject?.name || ALL_POSTS_NAME;
    const incidents = episodes.map((episode) => describeEpisode(episode, name));
    return { from: new Date(from).toISOString(), to: new Date(to).toISOString(), sensitivity, incidents };
  }
}
