import type { Summary } from '#contracts/figures';
import { useMemo } from 'react';
import { useResource, useThrottled } from '../api/use-resource.js';
import { TIME_ZONE } from '../ui/format.js';
import { lengthOf, spanOf, type Span } from '../view/range.js';
import type { Shown } from './scope.js';

const REFRESH_MS = 15_000;

export type Previous = NonNullable<Summary['previous']>;

/** Changes, now and then, as the live figures do: for keeping other requests in step with them. */
export function useRefresh({ summary }: Shown): string {
  return useThrottled(JSON.stringify([summary.posts, summary.emotions]), REFRESH_MS);
}

/** The span, cut at the present, so that the period before it is no longer than the part that has happened. */
export function useElapsed({ from, to }: Span, refresh: string): Span {
  return useMemo(() => {
    const endMs = Math.min(Date.parse(to), Date.now());
    return endMs > Date.parse(from) ? spanOf(Date.parse(from), endMs) : { from, to };
  }, [from, to, refresh]);
}

/** Tells whether posts were being stored for about all of a period. Before that, no posts does not mean silence. */
export function useIsCovered(): (period: Span | undefined) => boolean {
  const first = useResource<Summary>('/summary').result?.first;
  return (period) => Boolean(period && first && Date.parse(first) - Date.parse(period.from) < lengthOf(period) / 10);
}

/** The period of the same length before this one, if the store covers it. */
export function usePrevious(shown: Shown): Previous | undefined {
  const refresh = useRefresh(shown);
  const elapsed = useElapsed(shown.span, refresh);
  const query = { ...shown.filter, ...elapsed, timeZone: TIME_ZONE, previous: 'true' };
  const previous = useResource<Summary>(shown.range === 'all' ? undefined : '/summary', query, refresh).result
    ?.previous;
  return useIsCovered()(previous) ? previous : undefined;
}
