import { Inject, Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { NewsScorer } from '#affect/news/news-scorer';
import { storyKeysOf } from '#affect/news/story-keys';
import type { ScoredEvent } from '#contracts/messages';
import { log } from '#platform/log';
import { SETTINGS, type Settings } from '#platform/settings/settings';

@Injectable()
export class AssessorService implements OnModuleInit, OnApplicationShutdown {
  private news?: NewsScorer;

  constructor(@Inject(SETTINGS) private readonly settings: Pick<Settings, 'newsModel'>) {}

  async onModuleInit(): Promise<void> {
    this.news = await NewsScorer.open({ newsModel: this.settings.newsModel, warn: (message) => log.warn(message) });
  }

  async onApplicationShutdown(): Promise<void> {
    await this.news?.close();
  }

  /** Adds to the posts in place, which costs less than a copy, and gives the same when a batch comes again. */
  async assess(events: ScoredEvent[]): Promise<ScoredEvent[]> {
    const posts = events.filter((event) => event.type === 'post').map(({ post }) => post);
    const scores = await this.news!.score(posts);
    posts.forEach((post, at) => {
      post.news = scores[at]!;
      post.storyKeys = storyKeysOf(post);
    });
    return events;
  }
}
