import { Module } from '@nestjs/common';
import { FiguresController } from './figures/figures.controller.js';
import { FiguresService } from './figures/figures.service.js';
import { LiveGateway } from './live/live.gateway.js';
import { LiveService } from './live/live.service.js';
import { UpdatesController } from './live/updates.controller.js';
import { PostsController } from './posts/posts.controller.js';
import { StatusController } from './status/status.controller.js';
import { StatusService } from './status/status.service.js';

@Module({
  controllers: [FiguresController, PostsController, StatusController, UpdatesController],
  providers: [FiguresService, StatusService, LiveService, LiveGateway],
})
export class ApiModule {}
