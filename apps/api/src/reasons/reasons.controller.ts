import { Controller, Get, Query } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { type Reasons, type ReasonsQuery, reasonsQuerySchema, reasonsSchema } from '#contracts/analysis';
import { ReasonsService } from './reasons.service.js';

@Controller('api/v1/reasons')
export class ReasonsController {
  constructor(private readonly reasons: ReasonsService) {}

  @Get()
  @ApiOperation({ summary: 'Why a window differs from its baseline' })
  @ApiOkResponse({ standardSchema: reasonsSchema })
  explain(@Query({ schema: reasonsQuerySchema }) query: ReasonsQuery): Promise<Reasons> {
    return this.reasons.explain(query);
  }
}
