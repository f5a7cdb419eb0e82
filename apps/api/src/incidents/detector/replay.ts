import { setImmediate } from 'node:timers/promises';
import type { AlertRules } from '#contracts/incidents';
import { Baseline } from './baseline.js';
import type { Span, Tally } from './tally.js';
import { type CountAuthors, type Episode, Watch } from './watch.js';

const CHECKS_BETWEEN_BREAKS = 2000;

export interface Past {
  /** Reaches back before `span` as far as there is history to learn from. */
  tally: Tally;
  span: Span;
  rules: AlertRules;
  gaps: readonly Span[];
  countAuthors: CountAuthors;
}

/** Checks at every edge of the tally in the span, knowing only what came before it. */
export async function replay({ tally, span, rules, gaps, countAuthors }: Past): Promise<Episode[]> {
  const baseline = new Baseline();
  const watch = new Watch();
  const episodes = new Map<number, Episode>();
  for (let row = tally.rowAt(span.from) + 1; tally.edges[row]! <= span.to; row++) {
    const now = tally.edges[row]!;
    baseline.advance(tally, now, gaps);
    const episode = await watch.check({ now, tally, baseline, rules, gaps }, countAuthors);
    if (episode) episodes.set(episode.turns[0]!.at, episode);
    if (row % CHECKS_BETWEEN_BREAKS === 0) await setImmediate();
  }
  return [...episodes.values()];
}
