import { Module } from '@nestjs/common';
import { Announcer } from './announcer.js';
import { Backfill } from './backfill.js';
import { DiskWatch } from './disk-watch.js';
import { OrphanSweep } from './orphan-sweep.js';
import { Recounter } from './recounter.js';
import { UpkeepService } from './upkeep.service.js';
import { WriterController } from './writer.controller.js';

@Module({
  controllers: [WriterController],
  providers: [Announcer, Backfill, DiskWatch, OrphanSweep, Recounter, UpkeepService],
})
export class WriterModule {}
