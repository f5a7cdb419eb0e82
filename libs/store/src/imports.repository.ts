import { Injectable } from '@nestjs/common';
import { Database } from './database.js';
import { MarksRepository } from './marks.repository.js';

const UNDONE = '(SELECT import_id FROM undone_imports)';
const ONLY_FROM_UNDONE_IMPORTS = `NOT deleted AND import_id IN ${UNDONE}
  AND key NOT IN (SELECT key FROM sightings WHERE import_id NOT IN ${UNDONE})`;

@Injectable()
export class ImportsRepository {
  constructor(
    private readonly database: Database,
    private readonly marks: MarksRepository,
  ) {}

  /** How many stored posts this import was the first to bring. */
  async countNew(importId: string): Promise<number> {
    const [row] = await this.database.query<{ posts: number }>(
      'SELECT count() AS posts FROM posts FINAL WHERE import_id = {importId:String} AND NOT deleted',
      { importId },
    );
    return row!.posts;
  }

  /** Removes the posts that no other import or source delivered, without tombstones, and returns how many. */
  async undo(importId: string): Promise<number> {
    await this.database.insert('undone_imports', [{ import_id: importId }]);
    return this.removeUndone();
  }

  async removeUndone(): Promise<number> {
    const [row] = await this.database.query<{ posts: number }>(
      `SELECT count() AS posts FROM posts FINAL WHERE ${ONLY_FROM_UNDONE_IMPORTS}`,
    );
    if (row!.posts === 0) return 0;
    await this.marks.around(await this.marks.minutesWhere(ONLY_FROM_UNDONE_IMPORTS), () =>
      this.database.command(`ALTER TABLE posts DELETE WHERE ${ONLY_FROM_UNDONE_IMPORTS}`),
    );
    return row!.posts;
  }
}
