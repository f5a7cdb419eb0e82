import { Injectable } from '@nestjs/common';
import type { Update } from '#contracts/messages';
import { PostsRepository } from '#store/posts.repository';
import { ALL_POSTS } from '#store/selection';
import type { TimeRange } from '#store/time-range';
import { byPeriod, type Channel } from './channel.js';

const showsAll = ({ selection }: Channel): boolean => selection?.condition === ALL_POSTS.condition;

/** Brings new posts to the channels: at once to those that show all, and through the store to those with a query. */
@Injectable()
export class LiveFeed {
  /** The times of the posts that were stored since the store was last asked. */
  private unseen?: TimeRange;

  constructor(private readonly posts: PostsRepository) {}

  pass({ posts, earliest }: Extract<Update, { type: 'stored' }>, channels: Iterable<Channel>): void {
    const stored = { from: Date.parse(earliest), to: Date.parse(posts[0]!.createdAt) + 1 };
    this.unseen = {
      from: Math.min(stored.from, this.unseen?.from ?? Infinity),
      to: Math.max(stored.to, this.unseen?.to ?? 0),
    };
    for (const channel of channels) if (showsAll(channel)) channel.sendPosts(posts);
  }

  async catchUp(channels: Iterable<Channel>): Promise<void> {
    const { unseen } = this;
    this.unseen = undefined;
    if (!unseen) return;
    const asking = [...channels].filter(
      (channel) => channel.selection && channel.subscription.feed > 0 && channel.overlaps(unseen) && !showsAll(channel),
    );
    for (const group of byPeriod(asking)) {
      const { from, to } = group[0]!.range;
      const range = { from: Math.max(from, unseen.from), to: Math.min(to, unseen.to) };
      const limit = Math.max(...group.map(({ subscription }) => subscription.feed));
      const pages = await this.posts.newestOfEach(
        group.map(({ selection }) => selection!),
        range,
        limit,
      );
      group.forEach((channel, index) => channel.sendPosts(pages[index]!));
    }
  }
}
