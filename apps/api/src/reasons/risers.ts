import stopword from 'stopword';
import type { Riser } from '#contracts/analysis';
import type { FeatureCount, FeatureKind, Tally } from '#store/reasons.repository';
import { quoted } from '#store/search/query';

export interface Sample {
  sampled: number;
  features: FeatureCount[];
}

export interface Candidate {
  kind: FeatureKind;
  value: string;
  q: string;
}

/** Chance passes it once in a hundred. */
const SIGNIFICANT = 6.63;
const FEWEST_POSTS = 3;
const MOST_OF_KIND: Record<FeatureKind, number> = { phrase: 12, hashtag: 5, link: 5, author: 5 };
/** A pair of words stands in for one of them when it makes up this much of its use. */
const MOSTLY = 0.6;
/** What the library's list lacks: the halves that apostrophes leave, and the small talk of posts. */
const SMALL_TALK = `s t m d re ve ll don didn doesn isn wasn won im ive cant dont didnt doesnt wont thats rt u ur so just its will
  not no when why us thru via today yesterday tomorrow tonight people really going got let one again even`;
const FILLERS = new Set([...stopword.eng, ...SMALL_TALK.split(/\s+/)]);

/** Dunning's log-likelihood ratio of a rise from `before` in `beforeTotal` posts to `now` in `nowTotal`; 0 for a fall. */
function strengthOfRise(now: number, nowTotal: number, before: number, beforeTotal: number): number {
  if (now * beforeTotal <= before * nowTotal) return 0;
  const pooled = (now + before) / (nowTotal + beforeTotal);
  const term = (seen: number, expected: number): number => (seen > 0 ? seen * Math.log(seen / expected) : 0);
  const ofGroup = (hits: number, total: number): number =>
    term(hits, total * pooled) + term(total - hits, total * (1 - pooled));
  return 2 * (ofGroup(now, nowTotal) + ofGroup(before, beforeTotal));
}

function isTelling({ kind, value }: FeatureCount): boolean {
  return kind !== 'phrase' || value.split(' ').every((word) => !FILLERS.has(word) && !/^([#@|]|\d{1,2})$/.test(word));
}

function queryOf({ kind, value }: FeatureCount): string {
  if (kind === 'hashtag') return `#${value}`;
  return kind === 'phrase' ? quoted(value) : `${kind}:${quoted(value)}`;
}

/** Of "lost bag", "lost" and "bag", only the one that says most. `ranked` has the strongest first. */
function withoutEchoes(ranked: FeatureCount[]): FeatureCount[] {
  const pairs = ranked.filter(({ value }) => value.includes(' '));
  const kept = new Set<FeatureCount>();
  for (const phrase of ranked) {
    const best =
      pairs.find(({ value, posts }) => value.split(' ').includes(phrase.value) && posts >= phrase.posts * MOSTLY) ??
      phrase;
    const words = best.value.split(' ');
    const echoes = [...kept].some(({ value, posts }) => {
      return (
        value.split(' ').some((word) => words.includes(word)) &&
        Math.min(posts, best.posts) >= Math.max(posts, best.posts) * MOSTLY
      );
    });
    if (!echoes) kept.add(best);
  }
  return [...kept];
}

/** What rose most from one sample to the other. */
export function candidatesOf(window: Sample, baseline: Sample): Candidate[] {
  const before = new Map(baseline.features.map(({ kind, value, posts }) => [`${kind} ${value}`, posts]));
  const ranked = window.features
    .filter((feature) => feature.posts >= FEWEST_POSTS && isTelling(feature))
    .map((feature) => {
      const earlier = before.get(`${feature.kind} ${feature.value}`) ?? 0;
      return { ...feature, strength: strengthOfRise(feature.posts, window.sampled, earlier, baseline.sampled) };
    })
    .filter(({ strength }) => strength >= SIGNIFICANT)
    .sort((a, b) => b.strength - a.strength);

  return Object.entries(MOST_OF_KIND).flatMap(([kind, most]) => {
    const ofKind = ranked.filter((feature) => feature.kind === kind).slice(0, most * 10);
    const distinct = kind === 'phrase' ? withoutEchoes(ofKind) : ofKind;
    return distinct
      .slice(0, most)
      .map((feature) => ({ kind: feature.kind, value: feature.value, q: queryOf(feature) }));
  });
}

/** The candidates that still stand out when every post is counted, strongest first. */
export function risersAmong(candidates: Candidate[], now: Tally, before: Tally): (Riser & Candidate)[] {
  return candidates
    .map((candidate, index) => {
      const [posts, baselinePosts] = [now.counts[index]!, before.counts[index]!];
      const strength = Math.round(strengthOfRise(posts, now.posts, baselinePosts, before.posts) * 100) / 100;
      return { ...candidate, posts, baselinePosts, strength };
    })
    .filter(({ posts, strength }) => posts >= FEWEST_POSTS && strength >= SIGNIFICANT)
    .sort((a, b) => b.strength - a.strength);
}
