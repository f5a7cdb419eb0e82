import { ConflictException, Injectable } from '@nestjs/common';
import type { Rescored, RescoreRange, RescoreRequest, RescoreState } from '#contracts/rescore';
import { UserError } from '#platform/user-error';
import { cursorAt, positionOf } from '#store/page-cursor';
import type { PostPlace } from '#store/posts.repository';
import { RescoringRepository } from '#store/rescoring.repository';
import { ALL_TIME, type TimeRange } from '#store/time-range';
import { settledSoon } from '#stream/settled-soon';
import { Transport } from '#stream/transport';
import { EngineService } from '../engine.service.js';

function rangeOf({ from, to }: RescoreRange): TimeRange {
  const clamped = (time: string): number => Math.min(Math.max(Date.parse(time), ALL_TIME.from), ALL_TIME.to);
  const range = { from: from ? clamped(from) : ALL_TIME.from, to: to ? clamped(to) : ALL_TIME.to };
  if (range.from > range.to) throw new UserError(`from (${from}) is later than to (${to})`);
  return range;
}

/**
 * Sends stored posts through the pipeline again. The writer, which sees every change to a post in order, settles any
 * race with an edit or a delete. No job is kept: each post's `model` tells what is left to do.
 */
@Injectable()
export class RescoreService {
  constructor(
    private readonly engine: EngineService,
    private readonly posts: RescoringRepository,
    private readonly transport: Transport,
  ) {}

  async stateOf(range: RescoreRange): Promise<RescoreState> {
    return { model: this.engine.model, stored: await this.posts.modelsWithin(rangeOf(range)) };
  }

  /** Newest first, so that the hours that are watched for incidents are never held against a rescored history. */
  async rescorePage(request: RescoreRequest): Promise<Rescored> {
    const { model } = this.engine;
    const [range, after] = [rangeOf(request), positionOf(request.cursor)];
    // A request that is repeated while a stage is down must not pile up pages behind it.
    await settledSoon(this.transport);
    const places = await this.posts.placesToTry(model, range, after);
    const last = places.at(-1);
    if (!last) return { model, rescored: 0, next: null };
    const rescored = await this.rescore(model, places);
    return { model, rescored, next: cursorAt({ time: Date.parse(last.time), key: last.key }) };
  }

  private async rescore(model: string, places: PostPlace[]): Promise<number> {
    const posts = await this.posts.postsNotScoredBy(model, places);
    if (posts.length === 0) return 0;
    await this.transport.send(
      'posts',
      posts.map((post) => ({ type: 'post', post, rescore: true })),
    );
    await settledSoon(this.transport);
    const other = (await this.posts.modelsAt(places)).find((stored) => stored.model !== model);
    if (!other) return posts.length;
    throw new ConflictException(
      `a scorer uses the model ${other.model}, and this server ${model}; start all of them with the same --model`,
    );
  }
}
