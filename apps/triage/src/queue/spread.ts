import type { StoryDetail } from '#contracts/triage';

const MINUTE_MS = 60_000;
const STEP_MINUTES = [1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720];
const DAY_MINUTES = 1440;
const STEPS = { fewest: 12, most: 48 };

/** Posts in equal steps, from the first of `times` (oldest first) up to `asOf`, empty steps too. */
export function spreadOf(times: readonly number[], asOf: number): StoryDetail['spread'] {
  const needed = (asOf - times[0]!) / MINUTE_MS / STEPS.most;
  const stepMs =
    MINUTE_MS * (STEP_MINUTES.find((step) => step >= needed) ?? Math.ceil(needed / DAY_MINUTES) * DAY_MINUTES);
  const last = Math.floor(Math.max(asOf, times.at(-1)!) / stepMs);
  const first = Math.min(Math.floor(times[0]! / stepMs), last + 1 - STEPS.fewest);
  const edge = (step: number): string => new Date((first + step) * stepMs).toISOString();
  const spread = Array.from({ length: last - first + 1 }, (_, step) => ({
    from: edge(step),
    to: edge(step + 1),
    posts: 0,
  }));
  for (const time of times) spread[Math.floor(time / stepMs) - first]!.posts++;
  return spread;
}
