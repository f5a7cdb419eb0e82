import { Body, Controller, Get, Param, Put } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { type AlertRules, alertRulesSchema, type Alerts, alertsSchema } from '#contracts/incidents';
import { Courier } from './delivery/courier.js';
import { WatchesService } from './watches.service.js';

@Controller('api/v1/alerts')
export class AlertsController {
  constructor(
    private readonly watches: WatchesService,
    private readonly courier: Courier,
  ) {}

  @Get()
  @ApiOperation({ summary: 'What is watched, how much it has learnt, and where notices go' })
  @ApiOkResponse({ standardSchema: alertsSchema })
  async list(): Promise<Alerts> {
    const [watches, destinations] = await Promise.all([this.watches.list(), this.courier.health()]);
    return { watches, destinations };
  }

  @Put(':monitor')
  @ApiOperation({ summary: "Set a monitor's sensitivity and fixed thresholds" })
  @ApiOkResponse({ standardSchema: alertRulesSchema })
  change(
    @Param('monitor') monitor: string,
    @Body({ schema: alertRulesSchema }) rules: AlertRules,
  ): Promise<AlertRules> {
    return this.watches.setRules(monitor, rules);
  }
}
