import { Controller, Get, Query, StreamableFile } from '@nestjs/common';
import { ApiOperation } from '@nestjs/swagger';
import { type ExportQuery, exportQuerySchema } from '#contracts/analysis';
import { textFileOf, workbookOf } from './sheet-files.js';
import { SheetsService } from './sheets.service.js';

const MEDIA_TYPES: Record<ExportQuery['format'], string> = {
  csv: 'text/csv; charset=utf-8',
  jsonl: 'application/x-ndjson',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
};

@Controller('api/v1/export')
export class ExportController {
  constructor(private readonly sheets: SheetsService) {}

  @Get()
  @ApiOperation({ summary: 'A view as a file' })
  async download(@Query({ schema: exportQuerySchema }) query: ExportQuery): Promise<StreamableFile> {
    const { view, format } = query;
    const sheet = await this.sheets.sheetOf(query);
    const options = { type: MEDIA_TYPES[format], disposition: `attachment; filename="moodwire-${view}.${format}"` };
    if (format === 'xlsx') return new StreamableFile(await workbookOf(sheet), options);
    return new StreamableFile(textFileOf(sheet, format), options);
  }
}
