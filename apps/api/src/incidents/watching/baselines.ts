import { MEASURES } from '#contracts/alert-terms';
import { ALL_POSTS } from '#store/selection';
import type { CountsService } from '../counts.service.js';
import { Baseline, HISTORY_MS, historyEdges } from '../detector/baseline.js';
import { floorTo, HOUR_MS, POSTS, type Span } from '../detector/tally.js';
import type { Subject, WatchesService } from '../watches.service.js';

/** Keeps each answer of the store, and the pause that reading it causes, short. */
const MONITORS_PER_READ = 10;
/** Stored history has changed enough to be learnt again, as after an import or a rescoring. */
const NOTABLE_CHANGE = 0.02;

/** The live baselines. They are learnt afresh from the store each hour, so nothing of them needs keeping. */
export class Baselines {
  private byRollup = new Map<string | undefined, Baseline>();
  private learntFrom = { hour: 0, totals: MEASURES.map(() => 0), gaps: 0 };

  constructor(
    private readonly counts: CountsService,
    private readonly watches: WatchesService,
  ) {}

  /** One for each subject, in order. */
  async of(subjects: Subject[], now: number, allGaps: Span[]): Promise<Baseline[]> {
    const hour = floorTo(now, HOUR_MS);
    // A source that never returns must not stop the learning.
    const gaps = allGaps.filter(({ from, to }) => from < hour && to < Infinity);
    const [history] = await this.counts.tallies([hour - HISTORY_MS, hour], [ALL_POSTS]);
    const totals = MEASURES.map((_, column) => history!.count(column, 0, 1));
    const last = this.learntFrom;
    const change = Math.max(...totals.map((total, column) => Math.abs(total - last.totals[column]!)));
    if (hour !== last.hour || gaps.length !== last.gaps || change > last.totals[POSTS]! * NOTABLE_CHANGE) {
      this.byRollup = new Map();
      this.learntFrom = { hour, totals, gaps: gaps.length };
    }

    const lacking = subjects.filter(({ selection }) => !this.byRollup.has(selection.rollup));
    for (let first = 0; first < lacking.length; first += MONITORS_PER_READ) {
      const selections = lacking.slice(first, first + MONITORS_PER_READ).map(({ selection }) => selection);
      (await this.counts.tallies(historyEdges(now), selections)).forEach((tally, index) => {
        const baseline = new Baseline();
        baseline.advance(tally, now, gaps);
        this.byRollup.set(selections[index]!.rollup, baseline);
      });
    }
    const baselines = subjects.map(({ selection }) => this.byRollup.get(selection.rollup)!);
    if (lacking.length > 0)
      await this.watches.noteLearning(Object.fromEntries(subjects.map(({ id }, at) => [id, baselines[at]!.learning])));
    return baselines;
  }
}
