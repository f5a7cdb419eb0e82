import { Injectable } from '@nestjs/common';
import { Database } from './database.js';
import { listLiteral } from './list-literal.js';

export interface Stamps {
  id: string;
  changedAt: string;
}

export interface RecordEvent<Value = object> extends Stamps {
  kind: string;
  removed: boolean;
  value: Value;
}

export function standing<Value>(events: RecordEvent<Value>[]): (Value & Stamps)[] {
  return events.filter(({ removed }) => !removed).map(({ id, changedAt, value }) => ({ id, ...value, changedAt }));
}

/** Small things that analysts make and change, kept as events, so that replicas need no lock to write them. */
@Injectable()
export class RecordsRepository {
  constructor(private readonly database: Database) {}

  /** Each record's latest event, a removal too, in the order in which the records were made. */
  async latest<Value = object>(...kinds: string[]): Promise<RecordEvent<Value>[]> {
    const rows = await this.database.query<RecordEvent<string>>(
      `SELECT kind, id, max(changed_at) AS changedAt, argMax(removed, changed_at) AS removed, argMax(value, changed_at) AS value
       FROM record_events WHERE has(${listLiteral(kinds, 'String')}, kind) GROUP BY kind, id ORDER BY min(changed_at)`,
    );
    return rows.map((row) => ({ ...row, value: JSON.parse(row.value) as Value }));
  }

  async list<Value>(kind: string): Promise<(Value & Stamps)[]> {
    return standing(await this.latest<Value>(kind));
  }

  /** Makes a record, or replaces it. */
  async put<Value extends object>(kind: string, id: string, value: Value): Promise<Value & Stamps> {
    await this.database.insert('record_events', [{ kind, id, value: JSON.stringify(value) }]);
    return { id, ...value, changedAt: new Date().toISOString() };
  }

  /** False if there is no such record. */
  async remove(kind: string, id: string): Promise<boolean> {
    const record = (await this.latest(kind)).find((event) => event.id === id && !event.removed);
    if (record)
      await this.database.insert('record_events', [{ kind, id, removed: true, value: JSON.stringify(record.value) }]);
    return record !== undefined;
  }
}
