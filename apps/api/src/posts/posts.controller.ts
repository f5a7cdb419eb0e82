import { ConflictException, Controller, Delete, Get, HttpCode, Param, Query } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { z } from 'zod';
import { KEY_SEPARATOR, type PostIdentity, postKey } from '#contracts/identity';
import type { ScoredPost } from '#contracts/post';
import { type PostsPage, postsPageSchema, type PostsQuery, postsQuerySchema } from '#contracts/queries';
import { MonitorsRepository } from '#store/monitors.repository';
import { cursorAt, positionOf } from '#store/page-cursor';
import { PostsRepository } from '#store/posts.repository';
import { withEmotion } from '#store/selection';
import { Transport } from '#stream/transport';
import { rangeOf } from '../figures/calendar.js';

const keyPart = z
  .string()
  .min(1)
  .refine((part) => !part.includes(KEY_SEPARATOR), 'holds a control character');
const deleteQuerySchema = z.strictObject({ fingerprint: keyPart.optional() });

const cursorAfter = (post: ScoredPost): string => cursorAt({ time: Date.parse(post.createdAt), key: postKey(post) });

@Controller('api/v1/posts')
export class PostsController {
  constructor(
    private readonly posts: PostsRepository,
    private readonly monitors: MonitorsRepository,
    private readonly transport: Transport,
  ) {}

  @Get()
  @ApiOperation({ summary: 'Stored posts with their scores' })
  @ApiOkResponse({ standardSchema: postsPageSchema })
  async list(@Query({ schema: postsQuerySchema }) query: PostsQuery): Promise<PostsPage> {
    const after = positionOf(query.cursor);
    const selection = withEmotion(await this.monitors.select(query), query.emotion);
    const found = await this.posts.newest({
      selection,
      status: query.status,
      range: rangeOf(query),
      after,
      limit: query.limit + 1,
    });
    const posts = found.slice(0, query.limit);
    return { posts, next: found.length > posts.length ? cursorAfter(posts.at(-1)!) : null };
  }

  @Delete(':source/:id')
  @HttpCode(204)
  @ApiOperation({ summary: 'Remove a post and its share of every figure, for good, even if it has yet to arrive' })
  async delete(
    @Param('source', { schema: keyPart }) source: string,
    @Param('id', { schema: keyPart }) id: string,
    @Query({ schema: deleteQuerySchema }) { fingerprint }: z.infer<typeof deleteQuerySchema>,
  ): Promise<void> {
    const identity = fingerprint ? { source, id, fingerprint } : await this.onlyPostWith(source, id);
    await this.transport.send('posts', [{ type: 'delete', ...identity, receivedAt: new Date().toISOString() }]);
  }

  private async onlyPostWith(source: string, id: string): Promise<PostIdentity> {
    const stored = await this.posts.withId(source, id);
    const plain = { source, id };
    if (stored.some(({ fingerprint }) => !fingerprint)) return plain;
    if (stored.length <= 1) return stored[0] ?? plain;
    const fingerprints = stored.map(({ fingerprint }) => fingerprint).join(', ');
    throw new ConflictException(`different rows of files have this id; name one with ?fingerprint= (${fingerprints})`);
  }
}
