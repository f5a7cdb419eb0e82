import { Injectable } from '@nestjs/common';
import { type ImportSummary, importSummarySchema } from '#contracts/intake';
import { Database, type Params } from './database.js';

const STATES = importSummarySchema.shape.state.options;
const LISTED = 200;

/** The list of imports and their summaries. Their posts are ImportsRepository's. */
@Injectable()
export class ImportLogRepository {
  constructor(private readonly database: Database) {}

  save(summary: ImportSummary, signature = ''): Promise<void> {
    const { id, startedAt, state } = summary;
    return this.database.insert('import_log', [
      { id, signature, started_at: startedAt, stage: STATES.indexOf(state), summary: JSON.stringify(summary) },
    ]);
  }

  newest(): Promise<ImportSummary[]> {
    return this.where('true');
  }

  async withId(id: string): Promise<ImportSummary | undefined> {
    return (await this.where('id = {id:String}', { id }))[0];
  }

  async unfinished(signature: string): Promise<ImportSummary | undefined> {
    return (await this.where('stage = 0 AND signature = {signature:String}', { signature }))[0];
  }

  /** Those of a file's name that have not been undone. */
  standing(name: string): Promise<ImportSummary[]> {
    return this.where(`stage < 2 AND JSONExtractString(summary, 'name') = {name:String}`, { name });
  }

  private async where(condition: string, params?: Params): Promise<ImportSummary[]> {
    const rows = await this.database.query<{ summary: string }>(
      `SELECT summary FROM import_log FINAL WHERE ${condition} ORDER BY started_at DESC LIMIT ${LISTED}`,
      params,
    );
    return rows.map(({ summary }) => JSON.parse(summary) as ImportSummary);
  }
}
