import { useEffect, useRef, useState } from 'react';
import { useRevision } from './changes.js';
import { request, type Query } from './http.js';
import { useTask, type TaskState } from './use-task.js';

/** The answer to a GET, asked again when the query or `refresh` changes, and after any saved change. */
export function useResource<Body>(path: string | undefined, query: Query = {}, refresh?: unknown): TaskState<Body> {
  const { run, ...state } = useTask<Body | undefined>();
  const revision = useRevision();
  const queryKey = JSON.stringify(query);
  useEffect(() => {
    run(async () => (path ? request<Body>(path, { query: JSON.parse(queryKey) as Query }) : undefined));
  }, [run, path, queryKey, refresh, revision]);
  return state;
}

/** Follows `value`, but changes at most once in `intervalMs`. */
export function useThrottled<Value>(value: Value, intervalMs: number): Value {
  const [shown, setShown] = useState(value);
  const changedAt = useRef(0);
  useEffect(() => {
    if (value === shown) return;
    const timer = setTimeout(
      () => {
        changedAt.current = Date.now();
        setShown(value);
      },
      changedAt.current + intervalMs - Date.now(),
    );
    return () => clearTimeout(timer);
  }, [value, shown, intervalMs]);
  return shown;
}

/** Follows `value` once the typing of it has paused. */
export function useSettled(value: string): string {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), 250);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
