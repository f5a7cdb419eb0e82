import { MEASURES } from '#contracts/alert-terms';
import type { Measure } from '#contracts/incidents';
import { type Finding, findingsIn, type Scene, windowEdges } from './findings.js';
import { HOUR_MS, MINUTE_MS, POSTS, type Span, type Tally } from './tally.js';

export const CHECK_SECONDS = 20;
/** An incident goes on at less than it takes to raise one, so that it does not flicker. */
const LASTING_STRENGTH = 0.7;
/** Whether it goes on is judged on windows that hold about this many posts. */
const LASTING_POSTS = 80;
const SHORTEST_QUIET_MS = 15 * MINUTE_MS;
const LONGEST_QUIET_MS = 3 * HOUR_MS;
/** An incident is raised on its first posts; its size shows only after this long. */
const SETTLING_MS = 5 * MINUTE_MS;
const GROWTH = 2;
/** Ordinary people post twice too. With this many authors to a post, a rise need not pass the whole bar again. */
const BROAD_AUTHORS = 0.6;
const BROAD_STRENGTH = 0.75;
const LONGEST_DOUBT_MS = 5 * MINUTE_MS;
const BAD_NEWS: readonly Measure[] = ['anger', 'disgust', 'fear', 'sadness'];

export interface Evidence extends Finding {
  authors: number;
}

export interface Turn {
  type: 'raised' | 'escalated' | 'resolved';
  at: number;
  evidence: Evidence[];
}

/** One event, from its first post to the last check that still saw it. */
export interface Episode extends Span {
  turns: Turn[];
  /** The gravest measure's posts a minute above the baseline, when the analyst was last told. */
  pace: number;
}

/** Counts between `edges` with each author's newest post only, so that every window has each author once. */
export type CountAuthors = (edges: number[]) => Promise<Tally>;

export const hasEnded = ({ turns }: Episode): boolean => turns.at(-1)!.type === 'resolved';
const isBadNews = ({ measure }: Finding): boolean => BAD_NEWS.includes(measure);
export const gravityOf = (finding: Finding): number => Number(isBadNews(finding)) + Number(finding.measure !== 'posts');

const excessOf = ({ observed, expected }: Finding): number => observed - (expected ?? 0);

function paceOf(found: Finding | undefined): number {
  return found ? (Math.max(excessOf(found), 0) * MINUTE_MS) / Math.max(found.to - found.from, MINUTE_MS) : 0;
}

/** Beyond chance, and over more than one burst. */
function outpaces(found: Finding, pace: number): boolean {
  const minutes = Math.max(found.to - found.from, SETTLING_MS) / MINUTE_MS;
  return excessOf(found) - 2 * Math.sqrt(found.observed) > pace * minutes;
}

/** Turns one monitor's findings into episodes. The live job, the backtest and the simulation all run this. */
export class Watch {
  private doubt?: { since: number; until: number };

  /** `episode` is the latest, whether or not it has ended. */
  constructor(public episode?: Episode) {}

  /** Returns the episode if it began or changed, as a new object. */
  async check(scene: Scene, countAuthors: CountAuthors): Promise<Episode | undefined> {
    const { episode } = this;
    const next = await (episode && !hasEnded(episode)
      ? this.follow(episode, scene, countAuthors)
      : this.look(scene, countAuthors));
    this.episode = next ?? episode;
    return next;
  }

  private async look(scene: Scene, countAuthors: CountAuthors): Promise<Episode | undefined> {
    // The posts of the last episode cannot raise another.
    const since = this.episode?.to ?? 0;
    const evidence = await this.confirm(findingsIn(scene, since), scene, since, countAuthors);
    if (!evidence[0]) return undefined;
    const turns: Turn[] = [{ type: 'raised', at: scene.now, evidence }];
    return { from: Math.max(evidence[0].from, since), to: scene.now, turns, pace: paceOf(evidence[0]) };
  }

  private async follow(episode: Episode, scene: Scene, countAuthors: CountAuthors): Promise<Episode | undefined> {
    const { now, baseline } = scene;
    // Nobody was watching, so whatever goes on now is another event.
    if (now - episode.to > LONGEST_QUIET_MS) return ended(episode, now);
    const told = episode.turns.flatMap(({ evidence }) => evidence);
    const hoursForEnough = baseline.isUsable ? LASTING_POSTS / baseline.expected(POSTS, now - HOUR_MS, now) : 0;
    const reachMs = Math.max(SHORTEST_QUIET_MS, 2 * (told[0]!.to - told[0]!.from), hoursForEnough * HOUR_MS);
    const since = Math.max(now - reachMs, episode.from);
    const findings = findingsIn(scene, since, LASTING_STRENGTH);
    const strong = findings.filter(({ strength }) => strength >= 1);

    if (strong.length === 0 && !findings.some(({ measure }) => told.some((known) => known.measure === measure))) {
      const quietMs = Math.min(Math.max(reachMs / 2, SHORTEST_QUIET_MS), LONGEST_QUIET_MS);
      return now - episode.to < quietMs ? undefined : ended(episode, now);
    }

    const { at: toldAt, evidence: lastTold } = episode.turns.at(-1)!;
    const isSettling = now - toldAt < SETTLING_MS;
    const isLead = ({ measure }: Finding): boolean => measure === lastTold[0]!.measure;
    const isWorse = (found: Finding): boolean =>
      isLead(found) ? !isSettling && outpaces(found, GROWTH * episode.pace) : isBadNews(found) && !told.some(isBadNews);
    const evidence = await this.confirm(strong.some(isWorse) ? strong : [], scene, since, countAuthors);
    if (evidence.some((found) => isWorse({ ...found, observed: found.authors }))) {
      const turns: Turn[] = [...episode.turns, { type: 'escalated', at: now, evidence }];
      return { ...episode, to: now, turns, pace: paceOf(evidence[0]) };
    }
    const pace = isSettling ? Math.max(paceOf(strong.find(isLead)), episode.pace) : episode.pace;
    return { ...episode, to: now, pace };
  }

  /** Keeps the findings that also hold when each author counts once, the gravest first. */
  private async confirm(
    found: Finding[],
    scene: Scene,
    since: number,
    countAuthors: CountAuthors,
  ): Promise<Evidence[]> {
    const { now } = scene;
    if (found.length === 0 || now < (this.doubt?.until ?? 0)) return [];
    const edges = windowEdges(now);
    // Windows that are a good deal longer stay in, to show a silence before a burst.
    const earliest = now - 4 * (now - Math.min(...found.map(({ from }) => from))) - HOUR_MS;
    const tally = await countAuthors(edges.filter((edge) => edge >= earliest));
    const held = findingsIn({ ...scene, tally }, Math.max(since, earliest), BROAD_STRENGTH);
    const evidence = found
      .map((finding) => {
        const authors = tally.count(MEASURES.indexOf(finding.measure), tally.rowAt(finding.from), tally.rowAt(now));
        return { ...finding, authors };
      })
      .filter(({ measure, authors, observed }) => {
        const least = authors >= observed * BROAD_AUTHORS ? BROAD_STRENGTH : 1;
        return held.some((other) => other.measure === measure && other.strength >= least);
      });

    // Counting authors reads the posts themselves, so a flood that goes on is looked at less and less often.
    const doubtedSince = this.doubt && now - this.doubt.until <= MINUTE_MS ? this.doubt.since : now;
    const until = now + Math.min((now - doubtedSince) / 10, LONGEST_DOUBT_MS);
    this.doubt = evidence.length > 0 ? undefined : { since: doubtedSince, until };
    return evidence.sort((a, b) => gravityOf(b) - gravityOf(a) || b.strength - a.strength);
  }
}

export function ended(episode: Episode, at: number): Episode {
  return { ...episode, turns: [...episode.turns, { type: 'resolved', at, evidence: [] }] };
}
