import { Injectable } from '@nestjs/common';
import { Database } from './database.js';
import { listLiteral } from './list-literal.js';
import { MarksRepository } from './marks.repository.js';
import { StateRepository } from './state.repository.js';
import { TABLES } from './tables.js';

const PURGED_UP_TO = 'purged-up-to';
/** A row is stamped when its insert starts, which may be a while before it can be read. */
const OVERLAP_SECONDS = 3600;

/** Takes off the disk what is deleted, past its retention or no longer used. */
@Injectable()
export class PurgeRepository {
  constructor(
    private readonly database: Database,
    private readonly state: StateRepository,
    private readonly marks: MarksRepository,
  ) {}

  /** Rewrites the parts that still hold the text of a deleted post. Merges would do it only by chance. */
  async purgeDeletedText(): Promise<void> {
    const [clock] = await this.database.query<{ now: number }>('SELECT toUInt32(now()) AS now');
    const since = (await this.state.get<number>(PURGED_UP_TO)) ?? 0;
    const underTombstones = `NOT deleted
      AND (time, key) IN (SELECT time, key FROM posts WHERE deleted AND stored_at >= toDateTime(${since}))`;
    for (const [table, { deletedText }] of Object.entries(TABLES)) {
      if (!deletedText) continue;
      await this.deleteWhere(table, table === 'posts' ? underTombstones : deletedText);
    }
    await this.state.set(PURGED_UP_TO, clock!.now - OVERLAP_SECONDS);
  }

  /** Removes what arrived before `cutoffMs`, except tombstones. */
  async expire(cutoffMs: number): Promise<void> {
    const cutoff = `fromUnixTimestamp64Milli(toInt64(${Math.max(Math.floor(cutoffMs), 0)}), 'UTC')`;
    // Of the posts that the run before removed: by now no write is under way that found them.
    await this.forgetKeys(cutoff);
    for (const [table, { arrival }] of Object.entries(TABLES)) {
      if (!arrival) continue;
      const expired = `${arrival} < ${cutoff}`;
      await (table === 'posts' ? this.removePosts(`${expired} AND NOT deleted`) : this.deleteWhere(table, expired));
    }
  }

  /** Drops the rollups of monitors that have been changed or removed, and of minutes that have lost their posts. */
  async purgeRollups(keysInUse: string[], countedBefore: number): Promise<void> {
    await this.deleteWhere(
      'rollups',
      `version < ${countedBefore} AND NOT has(${listLiteral(keysInUse, 'String')}, monitor)`,
    );
    const settled = `version < ${countedBefore - OVERLAP_SECONDS * 1000}`;
    const emptied = `${settled} AND (monitor, minute) IN (
      SELECT monitor, minute FROM rollups FINAL WHERE posts = 0 AND ${settled})`;
    // Earlier counts go first, or they would show again.
    await this.deleteWhere('rollups', `posts > 0 AND ${emptied}`);
    await this.deleteWhere('rollups', `posts = 0 AND ${settled}`);
  }

  private async removePosts(condition: string): Promise<void> {
    const minutes = await this.marks.minutesWhere(condition);
    if (minutes.length === 0) return;
    // Only in the marked minutes: a backlog may bring posts that are past their retention already.
    const marked = `toUInt32(toStartOfMinute(time)) IN (SELECT arrayJoin(${listLiteral(minutes, 'UInt32')}))`;
    await this.marks.around(minutes, () => this.deleteWhere('posts', `${condition} AND ${marked}`));
  }

  private async forgetKeys(cutoff: string): Promise<void> {
    const unused = `noted_at < ${cutoff} - INTERVAL ${OVERLAP_SECONDS} SECOND
      AND cityHash64(key) NOT IN (SELECT cityHash64(key) FROM posts)`;
    await this.deleteWhere('sightings', `key IN (SELECT key FROM post_times WHERE ${unused})`);
    await this.deleteWhere('post_times', unused);
  }

  private async deleteWhere(table: string, condition: string): Promise<void> {
    const found = await this.database.query(`SELECT 1 FROM ${table} WHERE ${condition} LIMIT 1`);
    if (found.length > 0) await this.database.command(`ALTER TABLE ${table} DELETE WHERE ${condition}`);
  }
}
