import { Injectable } from '@nestjs/common';
import { EventEmitter, once } from 'node:events';
import { type PostIdentity, postKey } from '#contracts/identity';
import type { Update } from '#contracts/messages';
import type { ShownPost } from '#contracts/queries';
import { Matcher } from '#store/matcher';
import { type PostPlace, PostsRepository } from '#store/posts.repository';
import { ALL_POSTS, type Selection } from '#store/selection';
import type { TimeRange } from '#store/time-range';
import { byPeriod, type Channel } from './channel.js';

/** Past this many, the store finds posts sooner than it can be sent them. */
const MOST_POSTS_AT_HAND = 1000;

const showsAll = ({ selection }: Channel): boolean => selection?.condition === ALL_POSTS.condition;
const selectionsOf = (channels: Channel[]): Selection[] => channels.map(({ selection }) => selection!);

/** Brings new posts to the channels: at once to those that show all, and to those with a query once the store has tested them. */
@Injectable()
export class LiveFeed {
  // What has been stored since the last catch-up: new posts and edited ones by their keys, and the times of any others.
  private readonly atHand = new Map<string, ShownPost>();
  private readonly edited = new Map<string, PostPlace>();
  private unseen?: TimeRange;
  private readonly arrivals = new EventEmitter();

  constructor(
    private readonly posts: PostsRepository,
    private readonly matcher: Matcher,
  ) {}

  /** Whether some new posts will have to be sought in the store. */
  get isBehind(): boolean {
    return this.unseen !== undefined;
  }

  pass({ posts, others }: Extract<Update, { type: 'stored' }>, channels: Iterable<Channel>): void {
    this.offer(
      posts.filter(({ editedAt }) => !editedAt),
      channels,
    );
    for (const post of posts)
      if (post.editedAt) this.edited.set(postKey(post), { time: post.createdAt, key: postKey(post) });
    if (others) this.seek(others.earliest, others.latest);
    this.arrivals.emit('posts');
  }

  forget(removed: PostIdentity[]): void {
    for (const key of removed.map(postKey)) {
      this.atHand.delete(key);
      this.edited.delete(key);
    }
  }

  /** Resolves when there is something to catch up with. */
  async awaitPosts(signal: AbortSignal): Promise<void> {
    if (this.atHand.size + this.edited.size === 0 && !this.unseen)
      await once(this.arrivals, 'posts', { signal }).catch(() => undefined);
  }

  async catchUp(channels: Channel[]): Promise<void> {
    await this.readEdited(channels);
    const asking = channels.filter(
      (channel) => channel.selection && channel.subscription.feed > 0 && !showsAll(channel),
    );
    await this.sendThoseAtHand(asking);
    await this.sendUnseen(asking);
  }

  /** `posts` are newest first. */
  private offer(posts: ShownPost[], channels: Iterable<Channel>): void {
    for (const channel of channels) if (showsAll(channel)) channel.sendPosts(posts);
    if (this.atHand.size + posts.length > MOST_POSTS_AT_HAND) this.seek(posts.at(-1)!.createdAt, posts[0]!.createdAt);
    else for (const post of posts) this.atHand.set(postKey(post), post);
  }

  /** An edited post may have a correction, which only the store knows. */
  private async readEdited(channels: Channel[]): Promise<void> {
    const places = [...this.edited.values()].sort((a, b) => Date.parse(b.time) - Date.parse(a.time));
    try {
      const posts = await this.posts.at(channels.length > 0 ? places : []);
      this.offer(
        posts.filter((post) => this.edited.has(postKey(post))),
        channels,
      );
    } finally {
      // A post that was edited again meanwhile stays.
      for (const place of places) if (this.edited.get(place.key) === place) this.edited.delete(place.key);
    }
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
      for (const post of posts) this.atHand.delete(postKey(post));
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
