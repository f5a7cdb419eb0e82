import { Body, Controller, Delete, Get, HttpCode, Param, Post } from '@nestjs/common';
import { ApiCreatedResponse, ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { hash } from 'node:crypto';
import { type Mute, type MuteInput, muteInputSchema, muteListSchema, muteSchema } from '#contracts/monitors';
import { MonitorsRepository } from '#store/monitors.repository';
import { mustExist } from '../found.js';

@Controller('api/v1/mutes')
export class MutesController {
  constructor(private readonly monitors: MonitorsRepository) {}

  @Get()
  @ApiOperation({ summary: 'The authors and phrases that views leave out' })
  @ApiOkResponse({ standardSchema: muteListSchema })
  async list(): Promise<{ mutes: Mute[] }> {
    const catalogue = await this.monitors.catalogue();
    return { mutes: catalogue.mutes.filter(({ monitor }) => !monitor || catalogue.monitor(monitor)) };
  }

  @Post()
  @ApiOperation({ summary: 'Leave an author or a phrase out of a monitor, or of every view; no post is removed' })
  @ApiCreatedResponse({ standardSchema: muteSchema })
  async create(@Body({ schema: muteInputSchema }) { kind, value, monitor: named }: MuteInput): Promise<Mute> {
    const monitor = named ? (await this.monitors.catalogue()).monitor(named)?.id : undefined;
    mustExist(!named || monitor, 'monitor');
    // Muting the same thing twice makes one mute, which one click lifts.
    const id = hash('sha256', JSON.stringify([kind, value, monitor])).slice(0, 20);
    return this.monitors.putMute(id, { kind, value, monitor });
  }

  @Delete(':id')
  @HttpCode(204)
  @ApiOperation({ summary: 'Lift a mute' })
  async remove(@Param('id') id: string): Promise<void> {
    mustExist(await this.monitors.remove('mute', id), 'mute');
  }
}
