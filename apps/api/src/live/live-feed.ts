import { Injectable } from '@nestjs/common';
import { EventEmitter, once } from 'node:events';
import { type PostIdentity, postKey } from '#contracts/identity';
import type { Update } from '#contracts/messages';
import type { ShownPost } from '#contracts/queries';
import { Matcher } from '#store/matcher';
import { PostsRepository } from '#store/posts.repository';
import { ALL_POSTS, type Selection } from '#store/selection';
import type { TimeRange } from '#store/time-range';
import { byPeriod, type Channel } from './channel.js';

/** Past this many, the store finds posts sooner than it can be sent them. */
const MOST_POSTS_AT_HAND = 500;

const showsAll = ({ selection }: Channel): boolean => selection?.condition === ALL_POSTS.condition;
const selectionsOf = (channels: Channel[]): Selection[] => channels.map(({ selection }) => selection!);

/** Brings new posts to the channels: at once to those that show all, and to those with a query once the store has tested them. */
@Injectable()
export class LiveFeed {
  /** What has been stored since the last catch-up: posts by their keys, and the times of any others. */
  private readonly atHand = new Map<string, ShownPost>();
  private unseen?: TimeRange;
  private readonly arrivals = new EventEmitter();

  constructor(
    private readonly posts: PostsRepository,
    private readonly matcher: Matcher,
  ) {}

  pass({ posts, count, earliest }: Extract<Update, { type: 'stored' }>, channels: Iterable<Channel>): void {
    for (const channel of channels) if (showsAll(channel)) channel.sendPosts(posts);
    if (count > posts.length || this.atHand.size + count > MOST_POSTS_AT_HAND) {
      this.seek(earliest, posts[0]!.createdAt);
    } else {
      for (const post of posts) {
        // An edited post may have a correction, which only the store knows.
        if (post.editedAt) this.seek(post.createdAt, post.createdAt);
        else this.atHand.set(postKey(post), post);
      }
    }
    this.arrivals.emit('posts');
  }

  forget(removed: PostIdentity[]): void {
    for (const post of removed) this.atHand.delete(postKey(post));
  }

  /** Resolves when there is something to catch up with. */
  async awaitPosts(signal: AbortSignal): Promise<void> {
    if (this.atHand.size === 0 && !this.unseen) await once(this.arrivals, 'posts', { signal }).catch(() => undefined);
  }

  async catchUp(channels: Iterable<Channel>): Promise<void> {
    const asking = [...channels].filter(
      (channel) => channel.selection && channel.subscription.feed > 0 && !showsAll(channel),
    );
    await this.sendThoseAtHand(asking);
    await this.sendUnseen(asking);
  }

  private seek(first: string, last: string): void {
    this.unseen = {
      from: Math.min(Date.parse(first), this.unseen?.from ?? Infinity),
      to: Math.max(Date.parse(last) + 1, this.unseen?.to ?? 0),
    };
  }

  private async sendThoseAtHand(channels: Channel[]): Promise<void> {
    const posts = [...this.atHand.values()].sort((a, b) => Date.parse(b.createdAt) - Date.parse(a.createdAt));
    try {
      if (posts.length === 0 || channels.length === 0) return;
      const pages = await this.matcher.match(posts, selectionsOf(channels));
      // A post may have been removed meanwhile.
      channels.forEach((channel, at) => channel.sendPosts(pages[at]!.filter((post) => this.atHand.has(postKey(post)))));
    } finally {
      this.forget(posts);
    }
  }

  private async sendUnseen(channels: Channel[]): Promise<void> {
    const { unseen } = this;
    this.unseen = undefined;
    if (!unseen) return;
    for (const group of byPeriod(channels.filter((channel) => channel.overlaps(unseen)))) {
      const { from, to } = group[0]!.range;
      const range = { from: Math.max(from, unseen.from), to: Math.min(to, unseen.to) };
      const limit = Math.max(...group.map(({ subscription }) => subscription.feed));
      const pages = await this.posts.newestOfEach(selectionsOf(group), range, limit);
      group.forEach((channel, index) => channel.sendPosts(pages[index]!));
    }
  }
}
