import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import type { LiveFrame, Subscribe } from '#contracts/live';
import type { Update } from '#contracts/messages';
import { pause, repeat } from '#platform/repeat';
import { UserError } from '#platform/user-error';
import type { Catalogue } from '#store/catalogue';
import { MonitorsRepository } from '#store/monitors.repository';
import { PostsRepository } from '#store/posts.repository';
import { FiguresService } from '../figures/figures.service.js';
import { StatusService } from '../status/status.service.js';
import { byPeriod, Channel } from './channel.js';
import { LiveFeed } from './live-feed.js';
import { explanationOf, type Viewer } from './viewer.js';

/** A loop rests `factor` times as long as it worked. Testing the posts at hand is light work, and somebody waits for it. */
const RESTS = {
  figures: { factor: 4, shortestMs: 150 },
  postsInStore: { factor: 4, shortestMs: 0 },
  postsAtHand: { factor: 1, shortestMs: 40 },
};
const STATUS_INTERVAL_MS = 2000;

/** Keeps every viewer's snapshot current. */
@Injectable()
export class LiveService implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly channels = new Map<string, Channel>();
  private readonly stopping = new AbortController();
  private loops: Promise<void>[] = [];

  constructor(
    private readonly figures: FiguresService,
    private readonly posts: PostsRepository,
    private readonly status: StatusService,
    private readonly monitors: MonitorsRepository,
    private readonly feed: LiveFeed,
  ) {}

  onApplicationBootstrap(): void {
    const { signal } = this.stopping;
    this.loops = [
      repeat('live figures', signal, () => this.paced(signal, RESTS.figures, () => this.refreshChannels())),
      repeat('live feed', signal, async () => {
        await this.feed.awaitPosts(signal);
        const rest = this.feed.isBehind ? RESTS.postsInStore : RESTS.postsAtHand;
        await this.paced(signal, rest, () => this.feed.catchUp([...this.channels.values()]));
      }),
      repeat('live status', signal, () => this.sendStatus(signal)),
    ];
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping.abort();
    await Promise.all(this.loops);
  }

  async subscribe(viewer: Viewer, subscription: Subscribe): Promise<void> {
    const name = JSON.stringify(subscription);
    this.unsubscribe(viewer);
    const channel = this.channels.get(name) ?? new Channel(subscription);
    this.channels.set(name, channel);
    channel.viewers.add(viewer);
    await this.sendSnapshot(channel, [viewer]);
  }

  unsubscribe(viewer: Viewer): void {
    for (const [name, { viewers }] of this.channels) {
      if (viewers.delete(viewer) && viewers.size === 0) this.channels.delete(name);
    }
  }

  apply(update: Update): void {
    if (update.type === 'stored') {
      this.status.noteStored(update.posts);
      this.feed.pass(update, this.channels.values());
      return;
    }
    if (update.type === 'removed') this.feed.forget(update.posts);
    for (const channel of this.channels.values()) {
      if (update.type === 'recounted')
        channel.noteRecount({ from: Date.parse(update.from), to: Date.parse(update.to) });
      else channel.send(update);
    }
  }

  private async sendSnapshot(channel: Channel, viewers: Viewer[]): Promise<void> {
    const deliveries = viewers.map((viewer) => viewer.awaitSnapshot());
    const { subscription, range } = channel;
    try {
      const selection = (channel.selection = await this.monitors.select(subscription));
      const [[view], posts, status] = await Promise.all([
        this.figures.views(subscription, [selection]),
        this.posts.newest({ selection, range, limit: subscription.feed }),
        this.status.current(),
      ]);
      const snapshot = JSON.stringify({ type: 'snapshot', ...view!, posts, status } satisfies LiveFrame);
      for (const deliver of deliveries) deliver(snapshot);
      channel.forgetFigures();
    } catch (error) {
      this.fail(viewers, error);
    }
  }

  /** A fault in the subscription ends it. After any other, a new snapshot follows once the store answers again. */
  private fail(viewers: Iterable<Viewer>, error: unknown): void {
    const message = explanationOf(error);
    for (const viewer of [...viewers]) {
      viewer.tell(message);
      viewer.missSnapshot();
      if (error instanceof UserError) this.unsubscribe(viewer);
    }
  }

  private async refreshChannels(): Promise<void> {
    const due = [...this.channels.values()].filter((channel) => channel.takeRefresh());
    if (due.length === 0) return;
    try {
      const catalogue = await this.monitors.catalogue();
      for (const group of byPeriod(due.filter((channel) => this.reselect(channel, catalogue))))
        await this.refresh(group);
    } catch (error) {
      for (const { viewers } of due) this.fail(viewers, error);
    }
  }

  /** False if the channel's monitor is gone. */
  private reselect(channel: Channel, catalogue: Catalogue): boolean {
    try {
      channel.selection = catalogue.select(channel.subscription);
      return true;
    } catch (error) {
      this.fail(channel.viewers, error);
      return false;
    }
  }

  private async refresh(channels: Channel[]): Promise<void> {
    try {
      const views = await this.figures.views(
        channels[0]!.subscription,
        channels.map(({ selection }) => selection!),
      );
      channels.forEach((channel, index) => channel.sendFigures(views[index]!));
    } catch (error) {
      for (const { viewers } of channels) this.fail(viewers, error);
      return;
    }
    for (const channel of channels) {
      const behind = [...channel.viewers].filter((viewer) => viewer.needsSnapshot);
      if (behind.length > 0) await this.sendSnapshot(channel, behind);
    }
  }

  /** However many views are open, each kind of refresh works for a bounded share of the time. */
  private async paced(signal: AbortSignal, rest: typeof RESTS.figures, work: () => Promise<void>): Promise<void> {
    const startedAt = performance.now();
    await work();
    await pause(Math.max(rest.shortestMs, (performance.now() - startedAt) * rest.factor), signal);
  }

  private async sendStatus(signal: AbortSignal): Promise<void> {
    await pause(STATUS_INTERVAL_MS, signal);
    if (this.channels.size === 0) return;
    const status = await this.status.current();
    for (const channel of this.channels.values()) channel.send({ type: 'status', status });
  }
}
