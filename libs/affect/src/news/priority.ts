import { CHARGED_EMOTIONS, type RankReason, type StoryFigures } from '#contracts/triage';
import type { Score } from '#contracts/score';

export interface RankedPost {
  /** Epoch milliseconds. */
  time: number;
  author?: string;
  intensity: Score['intensity'];
  nonFactual?: number | null;
}

/** Growth compares the period that ends at `asOf` with the one before it. */
export interface Clock {
  asOf: number;
  periodMs: number;
}

export interface Ranking extends StoryFigures {
  priority: number;
  reasons: RankReason[];
}

/** Set by judgement, and fitted to no data. The news score counts least, as it is the least sure. */
const WEIGHTS = { growth: 30, authors: 30, charge: 25, news: 15 };
/** Added to both periods' posts, so that two posts after none is no surge. */
const GROWTH_DAMPING = 10;
const AUTHORS_FOR_FULL_POINTS = 1000;
const PERIODS_IN_RANGE = 6;
const SHORTEST_PERIOD_MS = 60_000;

export function clockOf(from: number, asOf: number): Clock {
  return { asOf, periodMs: Math.max(Math.round((asOf - from) / PERIODS_IN_RANGE), SHORTEST_PERIOD_MS) };
}

function figuresOf(posts: readonly RankedPost[], { asOf, periodMs }: Clock): StoryFigures {
  const authors = new Set<string>();
  let [recent, before, scored, charge] = [0, 0, 0, 0];
  for (const { time, author, intensity } of posts) {
    if (author) authors.add(author);
    if (time > asOf - periodMs) recent++;
    else if (time > asOf - 2 * periodMs) before++;
    if (!intensity) continue;
    scored++;
    charge += Math.max(...CHARGED_EMOTIONS.map((emotion) => intensity[emotion]));
  }
  return {
    posts: posts.length,
    authors: authors.size,
    recent,
    before,
    charge: scored > 0 ? Math.round((1000 * charge) / scored) / 1000 : null,
    nonFactual: posts.find(({ nonFactual }) => nonFactual != null)?.nonFactual ?? null,
  };
}

/** From 0 to 100. A signal that a story lacks leaves its points to the others, and is never taken for calm. */
export function rankStory(posts: readonly RankedPost[], clock: Clock): Ranking {
  const figures = figuresOf(posts, clock);
  const { recent, before, authors, charge, nonFactual } = figures;
  const strengths = Object.entries({
    growth: recent / (recent + before + GROWTH_DAMPING),
    // A file may name no authors at all.
    authors: Math.min(1, Math.log(authors || posts.length) / Math.log(AUTHORS_FOR_FULL_POINTS)),
    charge,
    news: nonFactual,
  }).filter((entry): entry is [RankReason['signal'], number] => entry[1] !== null);
  const weights = strengths.reduce((sum, [signal]) => sum + WEIGHTS[signal], 0);
  const inTenths = (share: number): number => Math.round((1000 * share) / weights) / 10;
  const reasons = strengths
    .map(([signal, strength]) => ({
      signal,
      points: inTenths(WEIGHTS[signal] * strength),
      of: inTenths(WEIGHTS[signal]),
    }))
    .sort((a, b) => b.points - a.points);
  return { ...figures, reasons, priority: Math.round(10 * reasons.reduce((sum, { points }) => sum + points, 0)) / 10 };
}
