import { Injectable } from '@nestjs/common';
import type { Reasons, ReasonsQuery, Riser } from '#contracts/analysis';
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
import { candidatesOf, FEWEST_POSTS, SIGNIFICANT, strengthOfRise } from './risers.js';

interface Group {
  condition: Sql;
  posts: number;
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
  ) {}

  async explain(query: ReasonsQuery): Promise<Reasons> {
    const selection = await this.monitors.select(query);
    const condition = during(rangeOf(query), withEmotion(selection, query.emotion));
    const [makeup, baseline] = await Promise.all([this.reasons.makeup(condition), this.baselineOf(query, selection)]);
    const risers =
      baseline.posts > 0 && makeup.posts > 0 ? await this.risersOf({ condition, posts: makeup.posts }, baseline) : [];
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
    const { kind, range, posts } = baseline;
    return {
      ...makeup,
      baseline: { kind, from: new Date(range.from).toISOString(), to: new Date(range.to).toISOString(), posts },
      phrases: ofKind('phrase'),
      hashtags: ofKind('hashtag'),
      links: ofKind('link'),
      accounts: ofKind('author'),
      earliest,
      typical,
    };
  }

  /** The same emotion before, so that the words that always come with it cancel out. */
  private async baselineOf(
    query: ReasonsQuery,
    selection: Selection,
  ): Promise<Group & { kind: Reasons['baseline']['kind']; range: TimeRange }> {
    const range = baselineRangeOf(query);
    const before = await this.groupOf(during(range, withEmotion(selection, query.emotion)));
    if (before.posts < SMALLEST_BASELINE && query.emotion) {
      const window = rangeOf(query);
      const others = await this.groupOf(
        allOf([during(window, selection), sql`emotion NOT IN ('', ${bound(query.emotion)})`]),
      );
      if (others.posts > before.posts) return { ...others, kind: 'other-emotions', range: window };
    }
    return { ...before, kind: before.posts > 0 ? 'period' : 'none', range };
  }

  private async groupOf(condition: Sql): Promise<Group> {
    return { condition, posts: await this.reasons.size(condition) };
  }

  /** Samples name the candidates; all posts are then counted, so that each figure is exactly its query's posts. */
  private async risersOf(window: Group, baseline: Group): Promise<(Riser & { kind: FeatureKind })[]> {
    const groups = [window, baseline];
    const [now, before] = await Promise.all(
      groups.map(({ condition, posts }) => this.reasons.features(condition, posts)),
    );
    const candidates = candidatesOf(now!, before!);
    const queries = candidates.map(({ q }) => parseQuery(q));
    const [counts, baselineCounts] = await Promise.all(
      groups.map(({ condition }) => this.reasons.counts(condition, queries)),
    );
    return candidates
      .map((candidate, index) => {
        const [posts, baselinePosts] = [counts![index]!, baselineCounts![index]!];
        const strength = Math.round(strengthOfRise(posts, window.posts, baselinePosts, baseline.posts) * 100) / 100;
        return { ...candidate, posts, baselinePosts, strength };
      })
      .filter(({ posts, strength }) => posts >= FEWEST_POSTS && strength >= SIGNIFICANT)
      .sort((a, b) => b.strength - a.strength);
  }
}
