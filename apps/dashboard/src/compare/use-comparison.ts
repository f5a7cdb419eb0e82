import type { Comparison } from '#contracts/analysis';
import type { Query } from '../api/http.js';
import type { Saved } from '../api/saved.js';
import { useResource } from '../api/use-resource.js';
import type { TaskState } from '../api/use-task.js';
import type { Shown } from '../scope/scope.js';
import { useElapsed, useRefresh } from '../scope/use-previous.js';
import { TIME_ZONE } from '../ui/format.js';
import { isMoving, lengthOf, STEP_SIZES } from '../view/range.js';
import { keysOf, type View } from '../view/view.js';

const MOST_COMPARED = 12;
const COMFORTABLE_STEPS = 40;

export type Series = Comparison['series'][number];

export function comparedMonitors({ monitors }: Saved, view: View): string[] {
  const ids = monitors.map(({ id }) => id);
  const chosen = view.monitors?.split(',');
  return chosen ? ids.filter((id) => chosen.includes(id)) : ids.slice(0, MOST_COMPARED);
}

/** Undefined while there is nothing to set side by side. */
export function compareQuery({ filter, span }: Shown, view: View, saved: Saved): Query | undefined {
  // Longer steps than the overview's, since each series has only a part of the posts and of the page's width.
  const step =
    view.step ?? keysOf(STEP_SIZES).find((each) => lengthOf(span) / STEP_SIZES[each].ms <= COMFORTABLE_STEPS);
  const monitors = comparedMonitors(saved, view).join(',');
  if (view.by) return filter.field ? undefined : { ...filter, ...span, step, by: view.by, limit: MOST_COMPARED };
  return monitors && !filter.monitor ? { ...filter, ...span, step, monitors } : undefined;
}

export function useComparison(shown: Shown, query: Query | undefined): TaskState<Comparison> {
  const refresh = useRefresh(shown);
  const elapsed = useElapsed(shown.span, refresh);
  return useResource(
    query && '/compare',
    { ...query, ...(isMoving(shown.range) && elapsed), timeZone: TIME_ZONE },
    refresh,
  );
}
