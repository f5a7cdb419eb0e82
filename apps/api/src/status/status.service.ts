import { Inject, Injectable } from '@nestjs/common';
import type { ScoredPost } from '#contracts/post';
import type { Status } from '#contracts/status';
import { pause } from '#platform/repeat';
import { SETTINGS, type Settings } from '#platform/settings/settings';
import { DeadLettersRepository } from '#store/dead-letters.repository';
import { Disk } from '#store/disk';
import { SourcesRepository } from '#store/sources.repository';
import { Transport } from '#stream/transport';

const DELAY_VALID_MS = 60_000;
const BROKER_PATIENCE_MS = 3000;

@Injectable()
export class StatusService {
  private latestBatch = { storedAt: 0, delayMs: 0 };

  constructor(
    @Inject(SETTINGS) private readonly settings: Pick<Settings, 'demo'>,
    private readonly transport: Transport,
    private readonly sources: SourcesRepository,
    private readonly deadLetters: DeadLettersRepository,
    private readonly disk: Disk,
  ) {}

  noteStored(posts: ScoredPost[]): void {
    const storedAt = Date.now();
    const receivedAt = Math.min(storedAt, ...posts.map((post) => Date.parse(post.receivedAt)));
    this.latestBatch = { storedAt, delayMs: storedAt - receivedAt };
  }

  async current(): Promise<Status> {
    const [backlog, sources, deadLetters] = await Promise.all([
      this.backlog(),
      this.sources.reports(),
      this.deadLetters.count(),
    ]);
    const { storedAt, delayMs } = this.latestBatch;
    return {
      demo: this.settings.demo,
      time: new Date().toISOString(),
      backlog,
      delayMs: Date.now() - storedAt < DELAY_VALID_MS ? delayMs : null,
      diskFull: this.disk.isFull(),
      deadLetters,
      sources,
    };
  }

  /** Null when the broker does not answer soon. */
  private async backlog(): Promise<number | null> {
    const answered = new AbortController();
    const timeout = pause(BROKER_PATIENCE_MS, answered.signal).then(() => null);
    const backlog = await Promise.race([this.transport.backlog().catch(() => null), timeout]);
    answered.abort();
    return backlog;
  }
}
