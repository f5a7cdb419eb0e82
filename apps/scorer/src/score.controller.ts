import { Body, Controller, HttpCode, Post } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { type ScoreAnswer, scoreAnswerSchema, type ScoreRequest, scoreRequestSchema } from '#contracts/score';
import { EngineService } from './engine.service.js';

@Controller('api/v1/score')
export class ScoreController {
  constructor(private readonly engine: EngineService) {}

  @Post()
  @HttpCode(200)
  @ApiOperation({ summary: 'Score texts without storing them' })
  @ApiOkResponse({ standardSchema: scoreAnswerSchema })
  async score(@Body({ schema: scoreRequestSchema }) { texts }: ScoreRequest): Promise<ScoreAnswer> {
    return { scores: await this.engine.score(texts.map((text) => ({ text }))) };
  }
}
