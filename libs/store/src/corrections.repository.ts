import { Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import type { Correction } from '#contracts/corrections';
import type { Emotion } from '#contracts/emotions';
import { type PostIdentity, postKey } from '#contracts/identity';
import { Database } from './database.js';
import { listLiteral } from './list-literal.js';
import { MarksRepository, minutesOf } from './marks.repository.js';
import type { PostPlace } from './posts.repository.js';
import { narrowed, type Selection } from './selection.js';
import { bound, sql } from './sql.js';

export function onlyCorrected(selection: Selection): Selection {
  return narrowed(selection, sql`status = 'scored' AND (time, key) IN (SELECT time, key FROM corrections)`);
}

@Injectable()
export class CorrectionsRepository {
  constructor(
    private readonly database: Database,
    private readonly marks: MarksRepository,
  ) {}

  /** Those of `posts` that are stored and scored. */
  placesOf(posts: PostIdentity[]): Promise<PostPlace[]> {
    return this.database.query<PostPlace>(
      `SELECT time, key FROM current_posts WHERE status = 'scored' AND (time, key) IN (
         SELECT time, key FROM post_times WHERE key IN (SELECT arrayJoin(${listLiteral(posts.map(postKey), 'String')})))`,
    );
  }

  async add(places: PostPlace[], emotion: Emotion): Promise<Correction> {
    const id = randomUUID();
    const rows = places.map(({ time, key }) => ({ id, time, key, label: emotion }));
    await this.marks.around(minutesOf(places), () => this.database.insert('corrections', rows));
    return { id, emotion, posts: places.length, changedAt: new Date().toISOString() };
  }

  newest(): Promise<Correction[]> {
    return this.database.query<Correction>(
      `SELECT id, any(label) AS emotion, count() AS posts, max(made_at) AS changedAt FROM corrections FINAL
       GROUP BY id ORDER BY changedAt DESC LIMIT 1000`,
    );
  }

  /** Each post returns to its correction before this one, or to the model's label. False if there is no such one. */
  async undo(id: string): Promise<boolean> {
    const rows = await this.database.query<{ time: string }>(sql`SELECT time FROM corrections WHERE id = ${bound(id)}`);
    if (rows.length === 0) return false;
    await this.marks.around(minutesOf(rows), () =>
      this.database.command(sql`ALTER TABLE corrections DELETE WHERE id = ${bound(id)}`),
    );
    return true;
  }
}
