import { Injectable } from '@nestjs/common';
import { type Clock, clockOf, rankStory, type Ranking } from '#affect/news/priority';
import { PROBE_PLACES, probesOf } from '#affect/news/sketch';
import { groupStories, type Story } from '#affect/news/stories';
import type { StoryScope } from '#contracts/triage';
import { UserError } from '#platform/user-error';
import { MonitorsRepository } from '#store/monitors.repository';
import type { Selection } from '#store/selection';
import { StoriesRepository, type StoryRow } from '#store/stories.repository';
import { ALL_TIME, type TimeRange } from '#store/time-range';
import { type CaseFile, CasesService } from './cases.service.js';

export interface RankedStory extends Story<StoryRow> {
  ranking: Ranking;
}

export interface Ranked {
  /** Highest priority first. */
  stories: RankedStory[];
  clock: Clock;
  cutAt?: number;
  postsRead: number;
}

/** Bounds the cost of one look at the queue, however much is stored. */
const MOST_POSTS = 200_000;
/** A story's first posts, and the parents of replies, often lie before the range. */
const LOOK_BACK_MS = 3 * 86_400_000;
/** A ranking of this many posts is costly enough to be shared by a team's requests for a while. */
const SHARED = { fromPosts: 10_000, forMs: 15_000 };

function rangeOf({ from, to, lastMs }: StoryScope, now: number): TimeRange {
  if (from && lastMs) throw new UserError('give from or lastMs, not both');
  const end = to ? Date.parse(to) : undefined;
  const start = lastMs ? (end ?? now) - lastMs : from ? Date.parse(from) : ALL_TIME.from;
  const clamped = (ms: number): number => Math.min(Math.max(ms, ALL_TIME.from), ALL_TIME.to);
  const range = { from: clamped(start), to: clamped(end ?? ALL_TIME.to) };
  if (range.from > range.to) throw new UserError(`from (${from}) is later than to (${to})`);
  return range;
}

/** Joins the stored story keys of a range into stories, and ranks them. */
@Injectable()
export class RankingService {
  private readonly shared = new Map<string, Ranked>();

  constructor(
    private readonly stories: StoriesRepository,
    private readonly monitors: MonitorsRepository,
    private readonly cases: CasesService,
  ) {}

  async rank(scope: StoryScope, files: Map<string, CaseFile>): Promise<Ranked> {
    const selection = await this.monitors.select(scope);
    const name = JSON.stringify([selection.condition, scope.from, scope.to, scope.lastMs]);
    const earlier = this.shared.get(name);
    if (earlier) return earlier;
    const ranked = await this.rankAfresh(selection, scope, files);
    if (ranked.postsRead >= SHARED.fromPosts) {
      this.shared.set(name, ranked);
      setTimeout(() => this.shared.delete(name), SHARED.forMs).unref();
    }
    return ranked;
  }

  private async rankAfresh(selection: Selection, scope: StoryScope, files: Map<string, CaseFile>): Promise<Ranked> {
    const now = Date.now();
    const range = rangeOf(scope, now);
    const read = { from: Math.max(range.from - LOOK_BACK_MS, ALL_TIME.from), to: range.to };
    const [{ oldest, newest, posts }, cases] = await Promise.all([
      this.stories.latestSpan(selection, read, MOST_POSTS),
      this.cases.casesOf(files),
    ]);
    const anchors = cases.flatMap((known) => known.posts);
    const sought = {
      probePlaces: PROBE_PLACES,
      probes: anchors.flatMap(({ words = [] }) => probesOf(words)),
      links: anchors.flatMap(({ link }) => link ?? []),
    };
    const rows =
      posts > 0 ? await this.stories.candidates(selection, { ...read, from: oldest }, sought, MOST_POSTS) : [];

    // Without a range the queue is as of its newest post, which suits an upload of last year's posts too.
    const isOpenEnded = range.from === ALL_TIME.from && !scope.to && posts > 0;
    const asOf = isOpenEnded ? newest : Math.min(range.to, Math.max(now, newest));
    const clock = clockOf(range.from || (posts > 0 ? oldest : asOf), asOf);
    const stories = groupStories(rows, cases)
      .filter((story) => story.posts.at(-1)!.time >= range.from)
      .map((story) => ({ ...story, ranking: rankStory(story.posts, clock) }))
      .sort((a, b) => b.ranking.priority - a.ranking.priority);
    const isCut = posts === MOST_POSTS && oldest >= range.from;
    return { stories, clock, cutAt: isCut ? oldest : undefined, postsRead: posts };
  }
}
