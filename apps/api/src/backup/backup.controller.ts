import { Controller, Get, Res } from '@nestjs/common';
import { ApiOperation, ApiProduces } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { log } from '#platform/log';
import { messageOf } from '#platform/user-error';
import { encodeBackup } from '#store/backup/backup-file';
import { storePages } from '#store/backup/store-pages';
import { Database } from '#store/database';
import { settledSoon } from '#stream/settled-soon';
import { Transport } from '#stream/transport';

@Controller('api/v1/backup')
export class BackupController {
  constructor(
    private readonly database: Database,
    private readonly transport: Transport,
  ) {}

  @Get()
  @ApiOperation({ summary: 'The whole store, as a file for `moodwire restore`' })
  @ApiProduces('application/gzip')
  backup(@Res() reply: FastifyReply): void {
    const bytes = encodeBackup(storePages(this.database, { settle: () => settledSoon(this.transport) }));
    bytes.on('error', (error) => log.warn({ reason: messageOf(error) }, 'a backup broke off'));
    void reply.type('application/gzip').header('Cache-Control', 'no-store').send(bytes);
  }
}
