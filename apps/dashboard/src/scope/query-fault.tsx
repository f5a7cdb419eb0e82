import type { ReactNode } from 'react';
import type { TaskState } from '../api/use-task.js';
import { Notice } from '../ui/panels.js';

const CONTEXT = 40;

/** The server's complaint about `query`, with its place marked where it names one. */
export function QueryFault({ query, task: { error, cause } }: { query: string; task: TaskState<unknown> }): ReactNode {
  if (!error) return null;
  const { position, length = 1 } = (cause ?? {}) as { position?: number; length?: number };
  return (
    <Notice tone="danger">
      {error}
      {position !== undefined && (
        <code className="query-fault">
          {query.slice(Math.max(0, position - CONTEXT), position)}
          <mark>{query.slice(position, position + length) || ' '}</mark>
          {query.slice(position + length, position + length + CONTEXT)}
        </code>
      )}
    </Notice>
  );
}
