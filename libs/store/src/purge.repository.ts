import { Injectable } from '@nestjs/common';
import { Database } from './database.js';
import { listLiteral } from './list-literal.js';
import { StateRepository } from './state.repository.js';

const PURGED_UP_TO = 'purged-up-to';
/** A tombstone is stamped when its insert starts, which may be a while before it can be read. */
const OVERLAP_SECONDS = 3600;

@Injectable()
export class PurgeRepository {
  constructor(
    private readonly database: Database,
    private readonly state: StateRepository,
  ) {}

  /** Rewrites the parts that still hold the text of a deleted post. Merges would do it only by chance. */
  async purgeDeletedText(): Promise<void> {
    const [clock] = await this.database.query<{ now: number }>('SELECT toUInt32(now()) AS now');
    const since = (await this.state.get<number>(PURGED_UP_TO)) ?? 0;
    await this.deleteWhere(
      'posts',
      `NOT deleted AND (
         (time, key) IN (SELECT time, key FROM posts WHERE deleted AND stored_at >= toDateTime(${since}))
         OR (source, author) IN (SELECT source, author FROM accounts FINAL WHERE state = 'deleted'))`,
    );
    await this.deleteWhere(
      'dead_letters',
      `post_key IN (SELECT key FROM posts WHERE deleted AND (time, key) IN (
         SELECT time, key FROM post_times WHERE key IN (SELECT post_key FROM dead_letters)))`,
    );
    await this.state.set(PURGED_UP_TO, clock!.now - OVERLAP_SECONDS);
  }

  /** Drops the rollups of monitors that have been changed or removed. */
  async purgeRollups(keysInUse: string[], countedBefore: number): Promise<void> {
    await this.deleteWhere(
      'rollups',
      `version < ${countedBefore} AND NOT has(${listLiteral(keysInUse, 'String')}, monitor)`,
    );
  }

  private async deleteWhere(table: string, condition: string): Promise<void> {
    const found = await this.database.query(`SELECT 1 FROM ${table} WHERE ${condition} LIMIT 1`);
    if (found.length > 0) await this.database.command(`ALTER TABLE ${table} DELETE WHERE ${condition}`);
  }
}
