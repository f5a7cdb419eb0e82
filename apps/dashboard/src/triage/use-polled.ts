import { useEffect, useState } from 'react';
import type { Query } from '../api/http.js';
import { useResource } from '../api/use-resource.js';

const POLL_MS = 5000;

/** Asks again a while after each answer. The last good answer outlasts a failure, and so does a note being written. */
export function usePolled<Body>(path: string, query: Query): { result?: Body; error?: string } {
  const [polls, setPolls] = useState(0);
  const { busy, result, error } = useResource<Body>(path, query, polls);
  const [kept, setKept] = useState(result);
  if (result && result !== kept) setKept(result);
  useEffect(() => {
    if (busy) return;
    const timer = setTimeout(() => setPolls(polls + 1), POLL_MS);
    return () => clearTimeout(timer);
  }, [busy, polls]);
  return { result: kept, error };
}
