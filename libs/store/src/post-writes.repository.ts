import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { identityOf, type PostIdentity } from '#contracts/identity';
import type { AccountChanged } from '#contracts/messages';
import { Database, inLane } from './database.js';
import { listLiteral } from './list-literal.js';
import { MarksRepository, minutesOf } from './marks.repository.js';
import type { Placement, PostRow } from './post-rows.js';
import { SharedMark } from './shared-mark.js';
import { sql } from './sql.js';
import { keyOf, planWrite, type PostChange, type WritePlan } from './write-plan.js';

type Authored = Pick<PostRow, 'source' | 'author'>;

const MOST_HIDDEN_POSTS_NAMED = 1000;
const HIDDEN_ACCOUNTS = `SELECT source, author FROM accounts FINAL WHERE state != 'active'`;
/** Most stores never hear of an account's state, and are asked no more often than this whether another writer has. */
const NO_ACCOUNTS_TRUSTED_MS = 1000;

function byAuthorsOf(items: readonly Authored[]): string {
  const authors = items.map(({ source, author = '' }) => [source, author]);
  return `(source, author) IN (SELECT arrayJoin(${listLiteral(authors, 'Tuple(String, String)')}))`;
}

/** Calls for one post must not overlap: the transport gives each post to one writer, in order. */
@Injectable()
export class PostWritesRepository implements OnApplicationShutdown {
  private mark?: SharedMark;
  private noAccountsUntil = 0;

  constructor(
    private readonly database: Database,
    private readonly marks: MarksRepository,
  ) {}

  /** Safe to repeat after a crash at any point. Returns the rows that were new. */
  async apply(changes: PostChange[]): Promise<WritePlan['rows']> {
    if (changes.length === 0) return [];
    if (!this.mark?.isOpen) this.mark = new SharedMark(this.marks);
    return this.mark.around(async (cover) => {
      const { rows, times, sightings } = planWrite(changes, await this.placementsOf(changes.map(keyOf)));
      await Promise.all([
        this.database.insert('post_times', times),
        this.database.insert('sightings', sightings),
        cover(minutesOf(rows)),
      ]);
      await this.database.insert('posts', rows);
      return rows;
    });
  }

  /** Hands the latest writes to the recounter without waiting for a lull. */
  async endMark(): Promise<void> {
    await this.mark?.close();
  }

  onApplicationShutdown(): Promise<void> {
    return this.endMark();
  }

  /** Returns the newest posts of the accounts that are now hidden. */
  async changeAccounts(changes: AccountChanged[]): Promise<PostIdentity[]> {
    if (changes.length === 0) return [];
    const theirs = byAuthorsOf(changes);
    this.noAccountsUntil = 0;
    const rows = changes.map(({ source, author, state, changedAt }) => ({
      source,
      author,
      state,
      changed_at: changedAt,
    }));
    const minutes = await this.marks.minutesWhere(theirs);
    await this.marks.around(minutes, async () => {
      await this.database.insert('accounts', rows);
      // Another writer may have stored a post of theirs in the meantime.
      return this.marks.minutesWhere(theirs);
    });
    if (minutes.length === 0) return [];
    const hidden = await this.database.query<{ key: string }>(
      `SELECT key FROM posts
       WHERE ${theirs} AND (source, author) IN (${HIDDEN_ACCOUNTS})
       ORDER BY time DESC LIMIT ${MOST_HIDDEN_POSTS_NAMED}`,
    );
    return hidden.map(({ key }) => identityOf(key));
  }

  /** Without those of suspended and deleted accounts. */
  async visible(rows: PostRow[]): Promise<PostRow[]> {
    if (rows.length === 0 || performance.now() < this.noAccountsUntil) return rows;
    const question = sql`SELECT (SELECT count() FROM accounts) AS known, groupArray([source, author]) AS hidden
                         FROM (${HIDDEN_ACCOUNTS} AND ${byAuthorsOf(rows)})`;
    const [answer] = await this.database.query<{ known: number; hidden: string[][] }>(inLane('writer', question));
    if (answer!.known === 0) this.noAccountsUntil = performance.now() + NO_ACCOUNTS_TRUSTED_MS;
    return rows.filter(
      (row) => !answer!.hidden.some(([source, author]) => row.source === source && row.author === author),
    );
  }

  private async placementsOf(keys: string[]): Promise<Map<string, Placement>> {
    const candidates = `FROM post_times WHERE key IN (SELECT arrayJoin(${listLiteral(keys, 'String')}))`;
    // Most batches are all new, and this spares them the look into the wide table.
    const seen = await this.database.query(inLane('writer', sql`SELECT 1 ${candidates} LIMIT 1`));
    if (seen.length === 0) return new Map();
    const stored = sql`SELECT key, time, max(version) AS version, any(import_id) AS import_id FROM posts
                       WHERE (time, key) IN (SELECT time, key ${candidates}) GROUP BY key, time`;
    const placements = await this.database.query<Placement>(inLane('writer', stored));
    return new Map(placements.map((placement) => [placement.key, placement]));
  }
}
