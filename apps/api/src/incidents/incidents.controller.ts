import { Controller, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import {
  type Backtest,
  type BacktestQuery,
  backtestQuerySchema,
  backtestSchema,
  type Incident,
  type IncidentDetail,
  incidentDetailSchema,
  incidentListSchema,
  incidentSchema,
  type IncidentsQuery,
  incidentsQuerySchema,
} from '#contracts/incidents';
import { BacktestService } from './backtest.service.js';
import { IncidentsService } from './incidents.service.js';

@Controller('api/v1/incidents')
export class IncidentsController {
  constructor(
    private readonly incidents: IncidentsService,
    private readonly backtests: BacktestService,
  ) {}

  @Get()
  @ApiOperation({ summary: 'The incidents that overlap a range' })
  @ApiOkResponse({ standardSchema: incidentListSchema })
  async list(@Query({ schema: incidentsQuerySchema }) query: IncidentsQuery): Promise<{ incidents: Incident[] }> {
    return { incidents: await this.incidents.list(query) };
  }

  @Get('backtest')
  @ApiOperation({ summary: 'What a sensitivity would have raised on stored posts' })
  @ApiOkResponse({ standardSchema: backtestSchema })
  backtest(@Query({ schema: backtestQuerySchema }) query: BacktestQuery): Promise<Backtest> {
    return this.backtests.run(query);
  }

  @Get(':id')
  @ApiOperation({ summary: 'An incident, with the phrases that rose and its posts' })
  @ApiOkResponse({ standardSchema: incidentDetailSchema })
  detail(@Param('id') id: string): Promise<IncidentDetail> {
    return this.incidents.detail(id);
  }

  @Post(':id/acknowledge')
  @HttpCode(200)
  @ApiOperation({ summary: 'Say that somebody is on it; it opens again if it grows' })
  @ApiOkResponse({ standardSchema: incidentSchema })
  acknowledge(@Param('id') id: string): Promise<Incident> {
    return this.incidents.answer(id, 'acknowledged');
  }

  @Post(':id/resolve')
  @HttpCode(200)
  @ApiOperation({ summary: 'Close an incident; it opens again if it grows' })
  @ApiOkResponse({ standardSchema: incidentSchema })
  resolve(@Param('id') id: string): Promise<Incident> {
    return this.incidents.answer(id, 'resolved');
  }
}
