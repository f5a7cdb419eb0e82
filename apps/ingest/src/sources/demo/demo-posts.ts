import type { Emotion } from '#contracts/emotions';
import type { Post } from '#contracts/post';
import { type Brand, BRANDS, REGIONS } from './brands.js';
import { Dice } from './dice.js';
import { EVERYDAY, FILLERS, FOREIGN, HANDLE_PARTS } from './phrases.js';
import { type Seed, STORIES, type Story } from './stories.js';

// Times here are whole epoch seconds. `origin` is the demo's first start, which the whole plot is laid out around.

export const DEMO_SOURCE = 'demo';
const BUSIEST_POSTS_PER_SECOND = 0.55;
/** In posts a second. However thin the history's talk, its stories are more than a few dozen posts. */
const LEAST_STORY_AUDIENCE = 0.25;
/** A story has died down after this many times its rise. */
const STORY_LENGTH_IN_RISES = 8;
const BRAND_SHARES = Object.fromEntries(BRANDS.map(({ name, share }) => [name, share]));

type Draft = Omit<Post, 'source' | 'id' | 'createdAt' | 'receivedAt'> & { id?: string };

/** One run of a story. */
interface Episode {
  story: Story;
  name: string;
  ageSeconds: number;
}

/** A day's rhythm, times an audience that grows smoothly before the origin: a lively present from a small history. */
function everydayRate(sinceOrigin: number): number {
  const rhythm = 0.68 + 0.32 * Math.cos((2 * Math.PI * (sinceOrigin - 3600)) / 86_400);
  const audience = 0.13 + 0.87 / (1 + Math.exp(-(sinceOrigin + 5700) / 2100));
  return BUSIEST_POSTS_PER_SECOND * rhythm * audience;
}

/** The story's latest run, if there has been one. */
function episodeAt(story: Story, sinceOrigin: number): Episode | undefined {
  const { startMinutes, everyMinutes, earlierMinutes = Infinity } = story;
  const run = Math.max(Math.floor((sinceOrigin / 60 - startMinutes) / everyMinutes), -1);
  const ageSeconds = sinceOrigin - 60 * (run < 0 ? earlierMinutes : startMinutes + run * everyMinutes);
  return ageSeconds < 0 ? undefined : { story, name: `${story.name}.${run}`, ageSeconds };
}

/** Rises fast to the story's peak, and fades slowly. */
function loudness({ story, ageSeconds }: Episode): number {
  const rises = ageSeconds / (story.peakAfterMinutes * 60);
  return rises > STORY_LENGTH_IN_RISES ? 0 : story.peak * (rises * Math.exp(1 - rises)) ** 2;
}

function fill(line: string, brand: Brand, dice: Dice): string {
  const { name, share, mood, ...lists } = brand;
  const slots: Record<string, string[]> = { ...FILLERS, ...lists, brand: [name] };
  return line.replace(/\{(\w+)\}/g, (_, slot: string) => dice.pick(slots[slot] ?? []));
}

function say(line: string, emotion: Emotion, brand: Brand, dice: Dice): string {
  const sentence = fill(line, brand, dice);
  if (dice.chance(0.45)) return dice.chance(0.2) ? sentence.toLowerCase() : sentence;
  const aside = dice.pick(EVERYDAY[emotion].asides);
  return `${sentence}${/^\w/.test(aside) && /\w$/.test(sentence) ? '.' : ''} ${aside}`;
}

function person(brand: Brand, dice: Dice, region = dice.pick(REGIONS)): Pick<Post, 'author' | 'followers' | 'fields'> {
  const author = `demo_${dice.pick(HANDLE_PARTS.first)}_${dice.pick(HANDLE_PARTS.second)}${dice.below(12) || ''}`;
  const followers = Math.round(20 * 2000 ** (new Dice(author).fraction() ** 2));
  return { author, followers, fields: { brand: brand.name, region } };
}

function everydayPost(dice: Dice): Draft {
  const brandName = dice.weighted(BRAND_SHARES);
  const brand = BRANDS.find(({ name }) => name === brandName) as Brand;
  const post = { kind: 'post', ...person(brand, dice) } as const;
  if (dice.chance(0.006)) return { ...post, text: '' };
  if (dice.chance(0.025)) {
    const { lang, line } = dice.pick(FOREIGN);
    return { ...post, lang, text: fill(line, brand, dice) };
  }
  const emotion = dice.weighted(brand.mood);
  return { ...post, lang: 'en', text: say(dice.pick(EVERYDAY[emotion].lines), emotion, brand, dice) };
}

const seedId = ({ name }: Episode, seed: Seed): string => `${name}.${seed.author}`;
const seedUrl = ({ story }: Episode, seed: Seed): string =>
  `https://${seed.author.replaceAll('_', '-')}.example/${story.name}`;

function seedPost(episode: Episode, seed: Seed): Draft {
  const { brand, region } = episode.story;
  return {
    id: seedId(episode, seed),
    ...(seed.title ? { kind: 'news', title: seed.title, url: seedUrl(episode, seed) } : { kind: 'post' }),
    author: seed.author,
    followers: 40_000 + new Dice(seed.author).below(200_000),
    lang: 'en',
    text: seed.text,
    fields: { brand: brand.name, region },
  };
}

function storyPost(episode: Episode, dice: Dice): Draft {
  const { story, ageSeconds } = episode;
  const seed = dice.pick(story.seeds.filter(({ afterMinutes }) => afterMinutes * 60 <= ageSeconds));
  const thread = { parentId: seedId(episode, seed), rootId: seedId(episode, seed) };
  const post = { lang: 'en', ...person(story.brand, dice, dice.chance(0.6) ? story.region : undefined) };
  if (dice.chance(story.repostShare)) {
    const links = seed.title ? [seedUrl(episode, seed)] : undefined;
    return { ...post, ...thread, kind: 'repost', text: seed.title ?? seed.text, links };
  }
  const emotion = dice.weighted(story.mood);
  const text = say(dice.pick(story.lines[emotion] ?? []), emotion, story.brand, dice);
  if (dice.chance(0.2)) return { ...post, ...thread, kind: 'reply', text };
  if (dice.chance(0.6)) return { ...post, kind: 'post', text };
  return { ...post, kind: 'post', text: `${text} #${story.hashtag}`, hashtags: [story.hashtag.toLowerCase()] };
}

/** The posts of one second: always the same ones, for the same second and origin. */
export function demoPostsAt(second: number, origin: number, receivedAt: string): Post[] {
  const dice = new Dice(String(second));
  const rate = everydayRate(second - origin);
  const drafts = Array.from({ length: dice.count(rate) }, () => everydayPost(dice));
  for (const story of STORIES) {
    const episode = episodeAt(story, second - origin);
    if (!episode) continue;
    for (const seed of story.seeds) {
      if (seed.afterMinutes * 60 === episode.ageSeconds) drafts.push(seedPost(episode, seed));
    }
    const storyRate = Math.max(rate, LEAST_STORY_AUDIENCE) * loudness(episode);
    for (let left = dice.count(storyRate); left > 0; left--) drafts.push(storyPost(episode, dice));
  }
  return drafts.map((draft, index) => ({
    source: DEMO_SOURCE,
    id: `${second}.${index}`,
    createdAt: new Date(second * 1000 + Math.floor(((index + dice.fraction()) * 1000) / drafts.length)).toISOString(),
    receivedAt,
    ...draft,
  }));
}
