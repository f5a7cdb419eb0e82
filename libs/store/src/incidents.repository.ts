import { Injectable } from '@nestjs/common';
import { Database } from './database.js';
import { allOf, bound, type Sql, sql } from './sql.js';
import type { TimeRange } from './time-range.js';

export interface Answer {
  type: 'acknowledged' | 'resolved';
  level: number;
  at: number;
}

/** What the store needs to know of an incident, to find it again. */
export interface Filed {
  id: string;
  subject: string;
  episode: TimeRange;
}

export type Answered<Value> = Value & { answers: Answer[] };

@Injectable()
export class IncidentsRepository<Value extends Filed> {
  constructor(private readonly database: Database) {}

  put(incident: Value, ended: boolean): Promise<void> {
    const { id, subject, episode } = incident;
    return this.database.insert('incidents', [
      { id, subject, from_ms: episode.from, to_ms: episode.to, ended, value: JSON.stringify(incident) },
    ]);
  }

  answer(incident: string, { type, level, at }: Answer): Promise<void> {
    return this.database.insert('incident_answers', [{ incident, type, level, at_ms: at }]);
  }

  async withId(id: string): Promise<Answered<Value> | undefined> {
    return (await this.read(sql`id = ${bound(id)}`))[0];
  }

  /** Those that go on come first, then the newest. */
  overlapping({ from, to }: TimeRange, limit: number, subject?: string): Promise<Answered<Value>[]> {
    const conditions = [sql`from_ms < ${to} AND (to_ms >= ${from} OR NOT ended)`];
    if (subject !== undefined) conditions.push(sql`subject = ${bound(subject)}`);
    return this.read(allOf(conditions), `ORDER BY ended, from_ms DESC LIMIT ${limit}`);
  }

  latestOfEachSubject(): Promise<Answered<Value>[]> {
    return this.read(sql`true`, 'ORDER BY ended, to_ms DESC LIMIT 1 BY subject');
  }

  changedSince(ms: number): Promise<Answered<Value>[]> {
    return this.read(sql`toUnixTimestamp64Milli(changed_at) >= ${ms} OR answered_ms >= ${ms}`);
  }

  private async read(condition: Sql, order = ''): Promise<Answered<Value>[]> {
    const rows = await this.database.query<{ value: string; answers: [Answer['type'], number, number][] }>(
      sql`SELECT value, answers FROM (SELECT * FROM incidents FINAL) AS filed LEFT JOIN (
            SELECT incident, arrayZip(groupArray(type), groupArray(level), groupArray(at_ms)) AS answers,
              max(at_ms) AS answered_ms
            FROM incident_answers GROUP BY incident
          ) AS given ON id = incident WHERE ${condition} ${order}`,
    );
    return rows.map(({ value, answers }) => ({
      ...(JSON.parse(value) as Value),
      answers: answers.map(([type, level, at]) => ({ type, level, at })),
    }));
  }
}
