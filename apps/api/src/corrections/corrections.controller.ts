import { Body, Controller, Delete, Get, HttpCode, Param, Post } from '@nestjs/common';
import { ApiCreatedResponse, ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import {
  type Correction,
  type CorrectionInput,
  correctionInputSchema,
  correctionListSchema,
  correctionSchema,
  MOST_POSTS_IN_A_CORRECTION,
} from '#contracts/corrections';
import { UserError } from '#platform/user-error';
import { CorrectionsRepository } from '#store/corrections.repository';
import { MonitorsRepository } from '#store/monitors.repository';
import { type PostPlace, PostsRepository } from '#store/posts.repository';
import { withEmotion } from '#store/selection';
import { rangeOf } from '../figures/calendar.js';
import { mustExist } from '../found.js';

@Controller('api/v1/corrections')
export class CorrectionsController {
  constructor(
    private readonly corrections: CorrectionsRepository,
    private readonly monitors: MonitorsRepository,
    private readonly posts: PostsRepository,
  ) {}

  @Get()
  @ApiOperation({ summary: 'The latest corrections' })
  @ApiOkResponse({ standardSchema: correctionListSchema })
  async list(): Promise<{ corrections: Correction[] }> {
    return { corrections: await this.corrections.newest() };
  }

  @Post()
  @ApiOperation({ summary: 'Relabel posts; every figure follows' })
  @ApiCreatedResponse({ standardSchema: correctionSchema })
  async create(
    @Body({ schema: correctionInputSchema }) { emotion, posts, where }: CorrectionInput,
  ): Promise<Correction> {
    const places = where ? await this.placesIn(where) : await this.corrections.placesOf(posts!);
    mustExist(places.length, 'scored post');
    return this.corrections.add(places, emotion);
  }

  @Delete(':id')
  @HttpCode(204)
  @ApiOperation({ summary: 'Undo a correction' })
  async undo(@Param('id') id: string): Promise<void> {
    mustExist(await this.corrections.undo(id), 'correction');
  }

  private async placesIn(view: NonNullable<CorrectionInput['where']>): Promise<PostPlace[]> {
    const selection = withEmotion(await this.monitors.select(view), view.emotion);
    const limit = MOST_POSTS_IN_A_CORRECTION + 1;
    const places = await this.posts.newestPlaces({ selection, range: rangeOf(view), status: 'scored', limit });
    if (places.length < limit) return places;
    throw new UserError(`one correction takes ${MOST_POSTS_IN_A_CORRECTION} posts at most; narrow the view`);
  }
}
