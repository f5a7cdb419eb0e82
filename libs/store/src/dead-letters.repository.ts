import { Injectable } from '@nestjs/common';
import { postKey } from '#contracts/identity';
import type { DeadLetter } from '#contracts/messages';
import { Database } from './database.js';
import { listLiteral } from './list-literal.js';

export type DeadLetterPlace = Pick<DeadLetter, 'origin' | 'position'>;

export interface DeadLettersFilter {
  limit: number;
  origin?: string;
  /** The last one of the page before. */
  after?: DeadLetterPlace;
}

@Injectable()
export class DeadLettersRepository {
  constructor(private readonly database: Database) {}

  add(letters: DeadLetter[]): Promise<void> {
    return this.database.insert(
      'dead_letters',
      letters.map(({ receivedAt, post, ...letter }) => ({
        ...letter,
        received_at: receivedAt,
        post_key: post && postKey(post),
      })),
    );
  }

  /** In the order of origin and position. */
  list({ limit, origin, after }: DeadLettersFilter): Promise<DeadLetter[]> {
    const conditions = ['true'];
    if (origin !== undefined) conditions.push('origin = {origin:String}');
    if (after) conditions.push('(origin, position) > ({afterOrigin:String}, {afterPosition:String})');
    return this.database.query<DeadLetter>(
      `SELECT origin, position, stage, reason, bytes, received_at AS receivedAt FROM dead_letters FINAL
       WHERE ${conditions.join(' AND ')} ORDER BY origin, position LIMIT {limit:UInt32}`,
      { limit, origin, afterOrigin: after?.origin, afterPosition: after?.position },
    );
  }

  async count(): Promise<number> {
    const [row] = await this.database.query<{ letters: number }>('SELECT count() AS letters FROM dead_letters FINAL');
    return row!.letters;
  }

  async removeFrom(origin: string): Promise<void> {
    if ((await this.list({ limit: 1, origin })).length === 0) return;
    await this.database.command(
      `ALTER TABLE dead_letters DELETE WHERE has(${listLiteral([origin], 'String')}, origin)`,
    );
  }

  async remove(places: DeadLetterPlace[]): Promise<void> {
    if (places.length === 0) return;
    const pairs = places.map(({ origin, position }) => [origin, position]);
    await this.database.command(
      `ALTER TABLE dead_letters DELETE WHERE has(${listLiteral(pairs, 'Tuple(String, String)')}, (origin, position))`,
    );
  }
}
