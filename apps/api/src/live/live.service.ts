import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import type { LiveFrame, Subscribe } from '#contracts/live';
import type { Update } from '#contracts/messages';
import { pause, repeat } from '#platform/repeat';
import { messageOf, UserError } from '#platform/user-error';
import { PostsRepository } from '#store/posts.repository';
import { FiguresService } from '../figures/figures.service.js';
import { StatusService } from '../status/status.service.js';
import { Channel } from './channel.js';
import type { Viewer } from './viewer.js';

const SHORTEST_REFRESH_MS = 150;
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
  ) {}

  onApplicationBootstrap(): void {
    const { signal } = this.stopping;
    this.loops = [
      repeat('live figures', signal, () => this.refreshChannels(signal)),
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
    if (update.type === 'stored') this.status.noteStored(update.posts);
    for (const channel of this.channels.values()) {
      if (update.type === 'stored') channel.sendPosts(update.posts);
      else if (update.type === 'removed') channel.send(update);
      else channel.noteRecount({ from: Date.parse(update.from), to: Date.parse(update.to) });
    }
  }

  private async sendSnapshot(channel: Channel, viewers: Viewer[]): Promise<void> {
    const deliveries = viewers.map((viewer) => viewer.awaitSnapshot());
    try {
      const [view, posts, status] = await Promise.all([
        this.figures.view(channel.subscription),
        this.posts.newest({ range: channel.range, limit: channel.subscription.feed }),
        this.status.current(),
      ]);
      const snapshot = JSON.stringify({ type: 'snapshot', ...view, posts, status } satisfies LiveFrame);
      for (const deliver of deliveries) deliver(snapshot);
    } catch (error) {
      this.fail(viewers, error);
    }
  }

  /** A fault in the subscription ends it. After any other, a new snapshot follows once the store answers again. */
  private fail(viewers: Iterable<Viewer>, error: unknown): void {
    for (const viewer of [...viewers]) {
      viewer.tell(messageOf(error));
      viewer.missSnapshot();
      if (error instanceof UserError) this.unsubscribe(viewer);
    }
  }

  private async refreshChannels(signal: AbortSignal): Promise<void> {
    const startedAt = performance.now();
    for (const channel of [...this.channels.values()]) {
      if (!channel.takeRefresh()) continue;
      const behind = [...channel.viewers].filter((viewer) => viewer.needsSnapshot);
      if (behind.length > 0) await this.sendSnapshot(channel, behind);
      await this.figures.view(channel.subscription).then(
        (view) => channel.sendFigures({ type: 'figures', ...view }),
        (error: unknown) => this.fail(channel.viewers, error),
      );
    }
    // However many views are open, they get a quarter of one query's time at most.
    await pause(Math.max(SHORTEST_REFRESH_MS, (performance.now() - startedAt) * 3), signal);
  }

  private async sendStatus(signal: AbortSignal): Promise<void> {
    await pause(STATUS_INTERVAL_MS, signal);
    if (this.channels.size === 0) return;
    const status = await this.status.current();
    for (const channel of this.channels.values()) channel.send({ type: 'status', status });
  }
}
