import { Injectable } from '@nestjs/common';
import { pause, repeat } from '#platform/repeat';
import { OrphansRepository } from '#store/orphans.repository';
import { Announcer } from './announcer.js';

/** A look reads some columns of every post, so a larger store is looked at less often. */
const REST_FACTOR = 200;
const SHORTEST_REST_MS = 5000;
const LONGEST_REST_MS = 15 * 60_000;

/** Carries deletes on to the posts that hang on them, whichever of the two arrived first. */
@Injectable()
export class OrphanSweep {
  constructor(
    private readonly orphans: OrphansRepository,
    private readonly announcer: Announcer,
  ) {}

  run(signal: AbortSignal): Promise<void> {
    return repeat('orphans', signal, async () => {
      const startedAt = performance.now();
      const posts = await this.orphans.deleteSome();
      if (posts.length > 0) return this.announcer.announce({ type: 'removed', posts });
      const rest = (performance.now() - startedAt) * REST_FACTOR;
      await pause(Math.min(Math.max(rest, SHORTEST_REST_MS), LONGEST_REST_MS), signal);
    });
  }
}
