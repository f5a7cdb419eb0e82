import type { ClickHouseClient } from '@clickhouse/client';
import { messageOf } from '#platform/user-error';
import type { Sql } from './sql.js';

export type Params = Record<string, unknown>;
/** An insert, a query with bound values, or one without. */
export type Lane = 'insert' | 'bound' | 'plain';

/** Defaults differ between ClickHouse releases, so every one that the queries rely on is set. */
export const SESSION_SETTINGS = {
  async_insert: 0,
  date_time_input_format: 'best_effort',
  date_time_output_format: 'iso',
  input_format_null_as_default: 1,
  input_format_parallel_parsing: 0,
  output_format_parallel_formatting: 0,
  output_format_json_quote_64bit_integers: 0,
  // Compiling a query takes longer than running any of ours.
  compile_expressions: 0,
  compile_aggregate_expressions: 0,
  compile_sort_description: 0,
  mutations_sync: '2',
  max_query_size: '16777216',
} as const;

/** The store failed or is away. The work can be tried again. */
export class StoreError extends Error {
  constructor(cause: unknown) {
    // ClickHouse quotes the data that it could not read after this point, and that may be somebody's text.
    super(
      `the store failed: ${messageOf(cause)
        .split(/:? before:|\n/)[0]!
        .slice(0, 400)}`,
      { cause },
    );
  }
}

function requestOf(query: string | Sql, params?: Params): { query: string; query_params?: Params } {
  return typeof query === 'string'
    ? { query, query_params: params }
    : { query: query.text, query_params: query.params };
}

function laneOf({ query_params = {} }: { query_params?: Params }): Lane {
  return Object.keys(query_params).length > 0 ? 'bound' : 'plain';
}

/** The official client, on a server or on the embedded engine. Also the injection token. */
export abstract class Database {
  async query<Row>(query: string | Sql, params?: Params): Promise<Row[]> {
    const request = requestOf(query, params);
    return this.run(laneOf(request), async (client) => {
      const result = await client.query({ ...request, format: 'JSONEachRow' });
      return result.json<Row>();
    });
  }

  async command(query: string | Sql, params?: Params): Promise<void> {
    const request = requestOf(query, params);
    await this.run(laneOf(request), (client) => client.command(request));
  }

  /** Resolves when the rows are on disk. Absent and null values become the column's default. */
  async insert(table: string, rows: readonly object[]): Promise<void> {
    if (rows.length > 0)
      await this.run('insert', (client) => client.insert({ table, values: rows, format: 'JSONEachRow' }));
  }

  abstract close(): Promise<void>;

  protected abstract withClient<Result>(
    lane: Lane,
    use: (client: ClickHouseClient) => Promise<Result>,
  ): Promise<Result>;

  private async run<Result>(lane: Lane, use: (client: ClickHouseClient) => Promise<Result>): Promise<Result> {
    try {
      return await this.withClient(lane, use);
    } catch (error) {
      throw new StoreError(error);
    }
  }
}
