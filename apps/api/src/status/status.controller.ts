import { Controller, Get } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { type Status, statusSchema } from '#contracts/status';
import { StatusService } from './status.service.js';

@Controller('api/v1/status')
export class StatusController {
  constructor(private readonly status: StatusService) {}

  @Get()
  @ApiOperation({ summary: 'The state of the sources and how far the pipeline is behind' })
  @ApiOkResponse({ standardSchema: statusSchema })
  current(): Promise<Status> {
    return this.status.current();
  }
}
