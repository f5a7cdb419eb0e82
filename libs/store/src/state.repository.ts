import { Injectable } from '@nestjs/common';
import { Database } from './database.js';

/** Small named values, such as a source's cursor. The one written last wins. */
@Injectable()
export class StateRepository {
  constructor(private readonly database: Database) {}

  async get<Value>(name: string): Promise<Value | undefined> {
    const [row] = await this.database.query<{ value: string }>(
      'SELECT value FROM state FINAL WHERE name = {name:String}',
      {
        name,
      },
    );
    return row && (JSON.parse(row.value) as Value);
  }

  set(name: string, value: unknown): Promise<void> {
    return this.database.insert('state', [{ name, value: JSON.stringify(value) }]);
  }
}
