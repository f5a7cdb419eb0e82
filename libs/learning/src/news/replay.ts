import { clockOf, rankStory } from '#affect/news/priority';
import { groupStories } from '#affect/news/stories';
import { storyKeysOf } from '#affect/news/story-keys';
import type { Scorer } from '#affect/scorer';
import { mean } from '../metrics/statistics.js';
import type { RumourPost } from './corpora.js';

export interface Catch {
  /** Of the rumour posts, the share in the top stories. */
  held: number;
  /** Of the top stories' posts, the share that are rumour posts. */
  purity: number;
}

export interface Replay {
  queue: Catch;
  volume: Catch;
  /** Every story at once: the most that any ranking could hold. */
  all: Catch;
  rumourShare: number;
}

export const REPLAY = { looks: 10, top: 10, rangeHours: 6 };
const LINK = /https?:\/\/\S*[^\s.,;:!?)"”’…]/g;

/** Looks at the queue each time another tenth of an event's posts has arrived, and gives the means over those looks. */
export async function replay(scorer: Scorer, event: readonly RumourPost[]): Promise<Replay> {
  const scores = await scorer.score(event.map(({ text }) => ({ text })));
  const posts = event.map((post, row) => ({
    ...post,
    ...storyKeysOf({ kind: 'post', text: post.text, links: post.text.match(LINK) ?? undefined }),
    name: String(row),
    isNews: false,
    intensity: scores[row]!.intensity,
  }));
  const looks = Array.from({ length: REPLAY.looks }, (_, look): Replay => {
    const arrived = posts.slice(0, Math.ceil((posts.length * (look + 1)) / REPLAY.looks));
    const asOf = arrived.at(-1)!.time;
    const from = asOf - REPLAY.rangeHours * 3_600_000;
    const inRange = (some: RumourPost[]): RumourPost[] => some.filter(({ time }) => time >= from);
    const rumours = (some: RumourPost[]): number => some.filter(({ isRumour }) => isRumour).length;
    const stories = groupStories(arrived)
      .map((story) => ({ shown: inRange(story.posts), ...rankStory(story.posts, clockOf(from, asOf)) }))
      .filter(({ shown }) => shown.length > 0);
    const catchOf = (top: typeof stories): Catch => {
      const caught = top.flatMap(({ shown }) => shown);
      return { held: rumours(caught) / rumours(inRange(arrived)), purity: rumours(caught) / caught.length };
    };
    return {
      queue: catchOf(stories.toSorted((a, b) => b.priority - a.priority).slice(0, REPLAY.top)),
      volume: catchOf(stories.toSorted((a, b) => b.shown.length - a.shown.length).slice(0, REPLAY.top)),
      all: catchOf(stories),
      rumourShare: rumours(inRange(arrived)) / inRange(arrived).length,
    };
  });
  // A look without rumour posts, or without stories, has no share.
  const meanOf = (figure: (look: Replay) => number): number => mean(looks.map(figure).filter(Number.isFinite));
  const [queue, volume, all] = (['queue', 'volume', 'all'] as const).map((order) => ({
    held: meanOf((look) => look[order].held),
    purity: meanOf((look) => look[order].purity),
  })) as [Catch, Catch, Catch];
  return { queue, volume, all, rumourShare: meanOf((look) => look.rumourShare) };
}
