import { Body, Controller, HttpCode, Post } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { type ScoreAnswer, scoreAnswerSchema, type ScoreRequest, scoreRequestSchema } from '#contracts/score';
import { EngineService } from './engine.service.js';
import { ExplainService } from './explain.service.js';

@Controller('api/v1/score')
export class ScoreController {
  constructor(
    private readonly engine: EngineService,
    private readonly explainer: ExplainService,
  ) {}

  @Post()
  @HttpCode(200)
  @ApiOperation({ summary: 'Score texts without storing them, and on request tell which words drove each score' })
  @ApiOkResponse({ standardSchema: scoreAnswerSchema })
  async score(@Body({ schema: scoreRequestSchema }) { texts, lang, explain }: ScoreRequest): Promise<ScoreAnswer> {
    const items = texts.map((text) => ({ text, lang }));
    const scores = await this.engine.score(items);
    return { scores: explain ? await this.explainer.explain(items, scores) : scores };
  }
}
