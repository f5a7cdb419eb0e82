import { Injectable } from '@nestjs/common';
import type { Reasons, ReasonsQuery, Riser } from '#contracts/analysis';
import type { Summary } from '#contracts/figures';
import { UserError } from '#platform/user-error';
import { MonitorsRepository } from '#store/monitors.repository';
import { PostsRepository } from '#store/posts.repository';
import { type FeatureKind, holdsAny, mostTypicalFirst, ReasonsRepository } from '#store/reasons.repository';
import { highlighted } from '#store/search/highlights';
import { parseQuery } from '#store/search/parse-query';
import { type Selection, withEmotion } from '#store/selection';
import { allOf, bound, type Sql, sql } from '#store/sql';
import { type TimeRange, within } from '#store/time-range';
import { periodBefore, rangeOf } from '../figures/calendar.js';
import { FiguresService } from '../figures/figures.service.js';
import { type Candidate, candidatesOf, risersAmong } from './risers.js';

interface Group {
  condition: Sql;
  /** From the rollups, which may trail by a moment; it only sizes the sample and picks the baseline. */
  posts: number;
}

interface Baseline extends Group {
  kind: Reasons['baseline']['kind'];
  range: TimeRange;
}

/** Against fewer posts than this, hardly anything can be shown to have risen. */
const SMALLEST_BASELINE = 20;
const EXAMPLES = 3;
const RISERS_BEHIND_EXAMPLES = 4;

const during = (range: TimeRange, { condition }: Selection): Sql => allOf([sql`${within('time', range)}`, condition]);

function baselineRangeOf(query: ReasonsQuery): TimeRange {
  const { baselineFrom: from, baselineTo: to, timeZone } = query;
  if (!from !== !to) throw new UserError('baselineFrom and baselineTo go together');
  return from ? rangeOf({ from, to, timeZone }) : periodBefore(rangeOf(query), timeZone);
}

/** Explains a window: what its posts hold that those of the baseline did not. */
@Injectable()
export class ReasonsService {
  constructor(
    private readonly monitors: MonitorsRepository,
    private readonly reasons: ReasonsRepository,
    private readonly posts: PostsRepository,
    private readonly figures: FiguresService,
  ) {}

  async explain(query: ReasonsQuery): Promise<Reasons> {
    const selection = await this.monitors.select(query);
    const [window, baseline] = await this.groupsOf(query, selection);
    const { condition } = window;
    // Samples name the candidates; all posts are then counted, so that each figure is exactly its query's posts.
    const candidates = baseline.kind === 'none' ? [] : await this.candidatesIn(window, baseline);
    const queries = candidates.map(({ q }) => parseQuery(q));
    const [now, before] = await Promise.all([
      this.reasons.makeup(condition, queries),
      this.reasons.tally(baseline.condition, queries),
    ]);
    const risers = risersAmong(candidates, now, before);
    const ofKind = (wanted: FeatureKind): Riser[] =>
      risers.filter(({ kind }) => kind === wanted).map(({ kind: _, ...riser }) => riser);

    const strongest = risers.filter(({ strength }) => strength >= risers[0]!.strength / 2);
    const leading = strongest.slice(0, RISERS_BEHIND_EXAMPLES).map(({ q }) => parseQuery(q));
    const examples = async (order: Sql): Promise<Reasons['typical']> =>
      highlighted(await this.posts.at(await this.posts.places(allOf([condition, holdsAny(leading)]), order)), leading);
    const [earliest, typical] = await Promise.all([
      examples(sql`time, key LIMIT ${EXAMPLES}`),
      examples(mostTypicalFirst(leading, EXAMPLES)),
    ]);
    const { kind, range } = baseline;
    const { counts: _, ...makeup } = now;
    return {
      ...makeup,
      baseline: {
        kind,
        from: new Date(range.from).toISOString(),
        to: new Date(range.to).toISOString(),
        posts: before.posts,
      },
      phrases: ofKind('phrase'),
      hashtags: ofKind('hashtag'),
      links: ofKind('link'),
      accounts: ofKind('author'),
      earliest,
      typical,
    };
  }

  /** The baseline is the same emotion before, so that the words that always come with it cancel out. */
  private async groupsOf(query: ReasonsQuery, selection: Selection): Promise<[Group, Baseline]> {
    const { emotion } = query;
    const [windowRange, range] = [rangeOf(query), baselineRangeOf(query)];
    const groupIn = async (span: TimeRange): Promise<Group & { scored: number }> => {
      const [{ posts, scored, emotions }] = (await this.figures.summaries(span, [selection])) as [Summary];
      return {
        condition: during(span, withEmotion(selection, emotion)),
        posts: emotion ? emotions[emotion] : posts,
        scored,
      };
    };
    const [window, before] = await Promise.all([groupIn(windowRange), groupIn(range)]);
    const others = window.scored - window.posts;
    if (emotion && before.posts < SMALLEST_BASELINE && others > before.posts) {
      const condition = allOf([during(windowRange, selection), sql`emotion NOT IN ('', ${bound(emotion)})`]);
      return [window, { condition, posts: others, kind: 'other-emotions', range: windowRange }];
    }
    return [window, { ...before, kind: before.posts > 0 ? 'period' : 'none', range }];
  }

  private async candidatesIn(...groups: [window: Group, baseline: Group]): Promise<Candidate[]> {
    const [now, before] = await Promise.all(
      groups.map(({ condition, posts }) => this.reasons.features(condition, posts)),
    );
    return candidatesOf(now!, before!);
  }
}
