import { Injectable } from '@nestjs/common';
import { identityOf, KEY_SEPARATOR, type PostIdentity } from '#contracts/identity';
import { Database } from './database.js';
import { MarksRepository, minutesOf } from './marks.repository.js';
import { DELETED_VERSION, type Placement } from './post-rows.js';
import { OF_DELETED_ACCOUNT } from './tables.js';

const MOST_AT_ONCE = 10_000;
const REPOST_OF_DELETED = `kind = 'repost'
  AND cityHash64(concat(source, '${KEY_SEPARATOR}', parent_id)) IN (SELECT cityHash64(key) FROM posts WHERE deleted)`;

/** Posts that a network removes without saying so: a deleted account's, and the reposts of a deleted post. */
@Injectable()
export class OrphansRepository {
  constructor(
    private readonly database: Database,
    private readonly marks: MarksRepository,
  ) {}

  /** Deletes some of them for good, and returns those. */
  async deleteSome(): Promise<PostIdentity[]> {
    const orphans = await this.database.query<Omit<Placement, 'version'>>(
      `SELECT key, time, import_id FROM posts FINAL
       WHERE NOT deleted AND (${OF_DELETED_ACCOUNT} OR ${REPOST_OF_DELETED}) LIMIT ${MOST_AT_ONCE}`,
    );
    if (orphans.length === 0) return [];
    const tombstone = { version: DELETED_VERSION, deleted: true, received_at: new Date().toISOString() };
    const rows = orphans.map((orphan) => ({ ...orphan, ...tombstone }));
    await this.marks.around(minutesOf(rows), () => this.database.insert('posts', rows));
    return rows.map(({ key }) => identityOf(key));
  }
}
