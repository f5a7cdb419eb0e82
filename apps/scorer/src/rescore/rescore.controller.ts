import { Body, Controller, Get, HttpCode, Post, Query } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import {
  type Rescored,
  rescoredSchema,
  type RescoreRange,
  rescoreRangeSchema,
  type RescoreRequest,
  rescoreRequestSchema,
  type RescoreState,
  rescoreStateSchema,
} from '#contracts/rescore';
import { RescoreService } from './rescore.service.js';

@Controller('api/v1/rescore')
export class RescoreController {
  constructor(private readonly rescoring: RescoreService) {}

  @Get()
  @ApiOperation({ summary: 'The model in use, and the models that scored the posts of a range' })
  @ApiOkResponse({ standardSchema: rescoreStateSchema })
  state(@Query({ schema: rescoreRangeSchema }) range: RescoreRange): Promise<RescoreState> {
    return this.rescoring.stateOf(range);
  }

  @Post()
  @HttpCode(200)
  @ApiOperation({ summary: 'Rescore one page of the posts that another model scored; repeat until `next` is null' })
  @ApiOkResponse({ standardSchema: rescoredSchema })
  rescore(@Body({ schema: rescoreRequestSchema }) request: RescoreRequest): Promise<Rescored> {
    return this.rescoring.rescorePage(request);
  }
}
