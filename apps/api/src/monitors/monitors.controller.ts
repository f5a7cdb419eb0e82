import { Body, ConflictException, Controller, Delete, Get, HttpCode, Param, Post, Put } from '@nestjs/common';
import { ApiCreatedResponse, ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { randomUUID } from 'node:crypto';
import {
  type Monitor,
  type MonitorInput,
  monitorInputSchema,
  monitorListSchema,
  monitorSchema,
} from '#contracts/monitors';
import { MonitorsRepository } from '#store/monitors.repository';
import { mustExist } from '../found.js';

@Controller('api/v1/monitors')
export class MonitorsController {
  constructor(private readonly monitors: MonitorsRepository) {}

  @Get()
  @ApiOperation({ summary: 'The saved queries' })
  @ApiOkResponse({ standardSchema: monitorListSchema })
  async list(): Promise<{ monitors: Monitor[] }> {
    return { monitors: (await this.monitors.catalogue()).monitors };
  }

  @Post()
  @ApiOperation({ summary: 'Save a query; it covers stored history at once' })
  @ApiCreatedResponse({ standardSchema: monitorSchema })
  async create(@Body({ schema: monitorInputSchema }) input: MonitorInput): Promise<Monitor> {
    return this.save(randomUUID(), input, false);
  }

  @Put(':id')
  @ApiOperation({ summary: "Change a monitor's name or query" })
  @ApiOkResponse({ standardSchema: monitorSchema })
  async change(@Param('id') id: string, @Body({ schema: monitorInputSchema }) input: MonitorInput): Promise<Monitor> {
    const monitor = (await this.monitors.catalogue()).monitor(id);
    mustExist(monitor, 'monitor');
    return this.save(monitor.id, input, monitor.fromConfig);
  }

  @Delete(':id')
  @HttpCode(204)
  @ApiOperation({ summary: 'Remove a monitor; its posts stay' })
  async remove(@Param('id') id: string): Promise<void> {
    mustExist(await this.monitors.remove('monitor', id), 'monitor');
  }

  private async save(id: string, input: MonitorInput, fromConfig: boolean): Promise<Monitor> {
    const namesake = (await this.monitors.catalogue()).monitor(input.name);
    if (namesake && namesake.id !== id) throw new ConflictException(`there is a monitor named ${input.name} already`);
    return this.monitors.putMonitor(id, { ...input, fromConfig });
  }
}
