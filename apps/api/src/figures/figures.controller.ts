import { Controller, Get, Query } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { type Summary, summarySchema, type Timeseries, timeseriesSchema } from '#contracts/figures';
import { type RangeQuery, rangeQuerySchema, type TimeseriesQuery, timeseriesQuerySchema } from '#contracts/queries';
import { FiguresService } from './figures.service.js';

@Controller('api/v1')
export class FiguresController {
  constructor(private readonly figures: FiguresService) {}

  @Get('summary')
  @ApiOperation({ summary: 'Counts and means over a range' })
  @ApiOkResponse({ standardSchema: summarySchema })
  summary(@Query({ schema: rangeQuerySchema }) query: RangeQuery): Promise<Summary> {
    return this.figures.summary(query);
  }

  @Get('timeseries')
  @ApiOperation({ summary: 'Counts and means for each step of a range' })
  @ApiOkResponse({ standardSchema: timeseriesSchema })
  async timeseries(@Query({ schema: timeseriesQuerySchema }) query: TimeseriesQuery): Promise<Timeseries> {
    return (await this.figures.view(query)).timeseries;
  }
}
