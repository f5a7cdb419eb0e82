import { Body, Controller, Get, HttpCode, Post, Query } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import {
  type Discard,
  type Discarded,
  discardedSchema,
  discardSchema,
  type LettersPage,
  lettersPageSchema,
  type ListQuery,
  listQuerySchema,
  type Replay,
  type Replayed,
  replayedSchema,
  replaySchema,
} from './dead-letter-schemas.js';
import { DeadLettersService } from './dead-letters.service.js';

@Controller('api/v1/dead-letters')
export class DeadLettersController {
  constructor(private readonly letters: DeadLettersService) {}

  @Get()
  @ApiOperation({ summary: 'Records that could not be read, each with its place and reason' })
  @ApiOkResponse({ standardSchema: lettersPageSchema })
  list(@Query({ schema: listQuerySchema }) query: ListQuery): Promise<LettersPage> {
    return this.letters.list(query);
  }

  @Post('replay')
  @HttpCode(200)
  @ApiOperation({ summary: 'Read records from Kafka or the API again; those that now make posts leave the list' })
  @ApiOkResponse({ standardSchema: replayedSchema })
  replay(@Body({ schema: replaySchema }) request: Replay): Promise<Replayed> {
    return this.letters.replay(request);
  }

  @Post('discard')
  @HttpCode(200)
  @ApiOperation({ summary: "Remove an origin's dead letters for good" })
  @ApiOkResponse({ standardSchema: discardedSchema })
  discard(@Body({ schema: discardSchema }) request: Discard): Promise<Discarded> {
    return this.letters.discard(request);
  }
}
