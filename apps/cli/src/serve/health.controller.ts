import { Controller, Get, Header, Optional, ServiceUnavailableException } from '@nestjs/common';
import { ApiOperation } from '@nestjs/swagger';
import { collectDefaultMetrics, Gauge } from 'prom-client';
import { registry } from '#platform/metrics';
import { Database } from '#store/database';
import { Transport } from '#stream/transport';

const backlog = new Gauge({
  name: 'moodwire_backlog',
  help: 'Records that have not reached the store yet; NaN while the broker does not answer',
  registers: [registry],
});
collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: 100 });

@Controller()
export class HealthController {
  constructor(
    private readonly transport: Transport,
    @Optional() private readonly database?: Database,
  ) {}

  @Get('healthz')
  @ApiOperation({ summary: 'Answers while the process runs' })
  alive(): { status: string } {
    return { status: 'alive' };
  }

  @Get('readyz')
  @ApiOperation({ summary: 'Answers 503 while the broker or the store is away' })
  async ready(): Promise<{ status: string }> {
    const [broker, store] = await Promise.allSettled([this.transport.backlog(), this.database?.query('SELECT 1')]);
    // No detail: this route is open to anyone.
    if (broker.status === 'rejected') throw new ServiceUnavailableException('the broker does not answer');
    if (store.status === 'rejected') throw new ServiceUnavailableException('the store does not answer');
    return { status: 'ready' };
  }

  @Get('metrics')
  @Header('Content-Type', registry.contentType)
  @ApiOperation({ summary: 'Prometheus metrics' })
  async metrics(): Promise<string> {
    backlog.set(await this.transport.backlog().catch(() => NaN));
    return registry.metrics();
  }
}
