import type { ClickHouseClient } from '@clickhouse/client';
import { messageOf } from '#platform/user-error';
import type { Sql } from './sql.js';

export type Params = Record<string, unknown>;
/** The writer and the recounter must never wait behind other queries. A search is `Sql` with bound values. */
export type Lane = 'writer' | 'recounter' | 'search' | 'other';

export interface Request {
  query: string;
  query_params?: Params;
}

type Statement = string | (Sql & { lane?: Lane });

export function inLane(lane: Lane, statement: Sql): Statement {
  return { ...statement, lane };
}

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

function planOf(statement: Statement, values?: Params): [Lane, Request] {
  if (typeof statement === 'string') return ['other', { query: statement, query_params: values }];
  const { text, params, lane } = statement;
  return [lane ?? (Object.keys(params).length > 0 ? 'search' : 'other'), { query: text, query_params: params }];
}

/** The official client, on a server or on the embedded engine. Also the injection token. */
export abstract class Database {
  async query<Row>(statement: Statement, params?: Params): Promise<Row[]> {
    const [lane, request] = planOf(statement, params);
    return this.run(lane, async (client) => {
      const result = await client.query({ ...this.prepare(request), format: 'JSONEachRow' });
      return result.json<Row>();
    });
  }

  async command(statement: Statement, params?: Params): Promise<void> {
    const [lane, request] = planOf(statement, params);
    await this.run(lane, (client) => client.command(this.prepare(request)));
  }

  /** Resolves when the rows are on disk. Absent and null values become the column's default. */
  async insert(table: string, rows: readonly object[]): Promise<void> {
    if (rows.length > 0)
      await this.run('writer', (client) => client.insert({ table, values: rows, format: 'JSONEachRow' }));
  }

  abstract close(): Promise<void>;

  protected prepare(request: Request): Request {
    return request;
  }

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
