import { Inject, Injectable, NotFoundException } from '@nestjs/common';
import { type NewsModel, readNewsModel } from '#affect/news/news-model';
import { storyIdOf } from '#affect/news/stories';
import { EMOTIONS, recordOf } from '#contracts/emotions';
import { postKey } from '#contracts/identity';
import type { ShownPost } from '#contracts/queries';
import {
  type Assignment,
  type Queue,
  type QueuedStory,
  type QueueQuery,
  type Standing,
  STORY_STATUSES,
  type StoryDetail,
  type StoryScope,
  type VerdictInput,
} from '#contracts/triage';
import { SETTINGS, type Settings } from '#platform/settings/settings';
import { type PostPlace, PostsRepository } from '#store/posts.repository';
import type { StoryRow } from '#store/stories.repository';
import { type CaseFile, CasesService, standingOf } from './cases.service.js';
import { type Ranked, type RankedStory, RankingService } from './ranking.service.js';
import { spreadOf } from './spread.js';

const LATEST_POSTS = 20;
const POSTS_PER_QUERY = 10_000;
/** A case is known by its originals, and by a few copies in case those are deleted. */
const NAMED_POSTS = { originals: 20, copies: 3 };

const iso = (ms: number): string => new Date(ms).toISOString();
const placeOf = ({ time, key }: StoryRow): PostPlace => ({ time: iso(time), key });

function matches({ status, assignee }: Standing, asked: QueueQuery): boolean {
  const hasStatus = asked.status === 'undecided' ? status !== 'decided' : status === (asked.status ?? status);
  return hasStatus && (!asked.assignee || asked.assignee.toLowerCase() === assignee?.toLowerCase());
}

function queued(story: RankedStory, file: CaseFile | undefined, lead: ShownPost): QueuedStory {
  const { id, ranking, posts } = story;
  return { id, ...ranking, ...standingOf(file), firstAt: iso(posts[0]!.time), lastAt: iso(posts.at(-1)!.time), lead };
}

/** An id also finds its story after an older post has arrived, or after the story has joined another. */
function storyIn({ stories }: Ranked, id: string): RankedStory {
  const story =
    stories.find((each) => each.id === id) ?? stories.find(({ posts }) => posts.some((post) => storyIdOf(post) === id));
  if (!story) throw new NotFoundException('there is no such story in this range');
  return story;
}

@Injectable()
export class QueueService {
  private newsModel?: NewsModel;

  constructor(
    private readonly ranking: RankingService,
    private readonly cases: CasesService,
    private readonly posts: PostsRepository,
    @Inject(SETTINGS) private readonly settings: Pick<Settings, 'newsModel'>,
  ) {}

  async queue(query: QueueQuery): Promise<Queue> {
    const files = await this.cases.files();
    const { stories, clock, cutAt } = await this.ranking.rank(query, files);
    const counts = recordOf(STORY_STATUSES, () => 0);
    const matching = stories.filter(({ id }) => {
      const standing = standingOf(files.get(id));
      counts[standing.status]++;
      return matches(standing, query);
    });
    const page = matching.slice(0, query.limit);
    const leads = await this.read(page.map(({ lead }) => lead));
    return {
      stories: page.flatMap((story) => {
        const lead = leads.get(story.lead.key);
        return lead ? queued(story, files.get(story.id), lead) : [];
      }),
      total: matching.length,
      counts,
      asOf: iso(clock.asOf),
      periodMs: clock.periodMs,
      cutAt: cutAt === undefined ? null : iso(cutAt),
    };
  }

  async detail(id: string, scope: StoryScope): Promise<StoryDetail> {
    const files = await this.cases.files();
    const ranked = await this.ranking.rank(scope, files);
    return this.detailOf(storyIn(ranked, id), ranked, files);
  }

  async act(id: string, scope: StoryScope, action: Assignment | VerdictInput): Promise<StoryDetail> {
    const ranked = await this.ranking.rank(scope, await this.cases.files());
    const story = storyIn(ranked, id);
    const { lead } = story;
    const leadId = storyIdOf(lead);
    const copies = story.posts.filter((post) => post.words?.[0] === lead.words?.[0] && storyIdOf(post) === leadId);
    const named = new Set([
      lead,
      ...story.originals.slice(0, NAMED_POSTS.originals),
      ...copies.slice(-NAMED_POSTS.copies),
    ]);
    await this.cases.record(story.id, [...named].map(placeOf), action);
    return this.detailOf(story, ranked, await this.cases.files());
  }

  private async detailOf(story: RankedStory, { clock }: Ranked, files: Map<string, CaseFile>): Promise<StoryDetail> {
    const { posts } = story;
    const latest = posts.slice(-LATEST_POSTS).reverse();
    const shown = await this.read([story.lead, posts[0]!, ...latest]);
    const lead = shown.get(story.lead.key);
    if (!lead) throw new NotFoundException("this story's first post has just been deleted");
    const emotions = recordOf(EMOTIONS, () => 0);
    for (const { emotion } of posts) if (emotion) emotions[emotion]++;
    const newsModel = lead.news && (this.newsModel ??= await readNewsModel(this.settings.newsModel));
    return {
      ...queued(story, files.get(story.id), lead),
      asOf: iso(clock.asOf),
      periodMs: clock.periodMs,
      first: shown.get(posts[0]!.key) ?? lead,
      latest: latest.flatMap(({ key }) => shown.get(key) ?? []),
      emotions,
      spread: spreadOf(
        posts.map(({ time }) => time),
        clock.asOf,
      ),
      history: files.get(story.id)?.history ?? [],
      newsAccuracy: newsModel?.[lead.news!.basis]?.accuracy ?? null,
    };
  }

  private async read(rows: StoryRow[]): Promise<Map<string, ShownPost>> {
    const shown = new Map<string, ShownPost>();
    for (let start = 0; start < rows.length; start += POSTS_PER_QUERY) {
      const places = rows.slice(start, start + POSTS_PER_QUERY).map(placeOf);
      for (const post of await this.posts.at(places)) shown.set(postKey(post), post);
    }
    return shown;
  }
}
