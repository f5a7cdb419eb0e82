import { Controller, Get, Query } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import {
  type CompareQuery,
  compareQuerySchema,
  type Comparison,
  comparisonSchema,
  type Contents,
  contentsSchema,
} from '#contracts/analysis';
import { type Summary, summarySchema, type Timeseries, timeseriesSchema } from '#contracts/figures';
import {
  type SummaryQuery,
  summaryQuerySchema,
  type TimeseriesQuery,
  timeseriesQuerySchema,
  type ViewQuery,
  viewQuerySchema,
} from '#contracts/queries';
import { FiguresRepository } from '#store/figures.repository';
import { MonitorsRepository } from '#store/monitors.repository';
import { rangeOf } from './calendar.js';
import { ComparisonService } from './comparison.service.js';
import { FiguresService } from './figures.service.js';

@Controller('api/v1')
export class FiguresController {
  constructor(
    private readonly monitors: MonitorsRepository,
    private readonly figures: FiguresService,
    private readonly comparisons: ComparisonService,
    private readonly repository: FiguresRepository,
  ) {}

  @Get('summary')
  @ApiOperation({ summary: 'Counts, shares and means over a range' })
  @ApiOkResponse({ standardSchema: summarySchema })
  async summary(@Query({ schema: summaryQuerySchema }) query: SummaryQuery): Promise<Summary> {
    const selections = [await this.monitors.select(query)];
    const [[summary], [previous]] = await Promise.all([
      this.figures.summaries(rangeOf(query), selections),
      query.previous ? this.figures.previous(query, selections) : [],
    ]);
    return { ...summary!, previous };
  }

  @Get('timeseries')
  @ApiOperation({ summary: 'Counts and means for each step of a range' })
  @ApiOkResponse({ standardSchema: timeseriesSchema })
  async timeseries(@Query({ schema: timeseriesQuerySchema }) query: TimeseriesQuery): Promise<Timeseries> {
    const [view] = await this.figures.views(query, [await this.monitors.select(query)]);
    return view!.timeseries;
  }

  @Get('compare')
  @ApiOperation({ summary: "Monitors, or a field's values, side by side" })
  @ApiOkResponse({ standardSchema: comparisonSchema })
  compare(@Query({ schema: compareQuerySchema }) query: CompareQuery): Promise<Comparison> {
    return this.comparisons.compare(query);
  }

  @Get('contents')
  @ApiOperation({ summary: 'The fields that the posts of a view have, and the models that scored them' })
  @ApiOkResponse({ standardSchema: contentsSchema })
  async contents(@Query({ schema: viewQuerySchema }) query: ViewQuery): Promise<Contents> {
    return this.repository.contents(await this.monitors.select(query), rangeOf(query));
  }
}
