import { hash } from 'node:crypto';
import type { StoryKeys } from '#contracts/post';
import { isNearCopy, probesOf } from './sketch.js';

export interface StoryPost extends StoryKeys {
  /** The name by which replies, quotes and reposts refer to it. */
  name: string;
  parent?: string;
  root?: string;
  isNews: boolean;
}

/** A story that the team has acted on, by the posts that stand for it. They may be older than the posts to group. */
export interface Case {
  id: string;
  posts: StoryKeys[];
}

export interface Story<Member> {
  id: string;
  /** Oldest first. */
  posts: Member[];
  /** Its first article, or else its first post that says something of its own. */
  lead: Member;
  /** Those that first brought one of its links or wordings. */
  originals: Member[];
}

/** Bounds the work for a probe that very many texts share. Their other probes still find them. */
const MOST_WORDINGS_PER_PROBE = 32;

class Group {
  mergedInto?: Group;
  caseId?: string;
  hasArticle = false;

  get whole(): Group {
    if (!this.mergedInto) return this;
    let whole = this.mergedInto;
    while (whole.mergedInto) whole = whole.mergedInto;
    return (this.mergedInto = whole);
  }

  get isAnchored(): boolean {
    return this.hasArticle || this.caseId !== undefined;
  }

  /** A post must not carry a verdict from one article or case to another, as by quoting one and linking the other. */
  absorb(other: Group, byArticle: boolean): void {
    if (other === this || (this.caseId && other.caseId) || (!byArticle && this.isAnchored && other.isAnchored)) return;
    other.mergedInto = this;
    this.caseId ??= other.caseId;
    this.hasArticle ||= other.hasArticle;
  }
}

/** Each link and wording, with the group that had it first. Copies are not entered, so wordings cannot drift. */
class Index {
  private readonly links = new Map<number, Group>();
  private readonly wordings = new Map<number, { sketch: number[]; group: Group }[]>();

  /** For the link, the words and the body. */
  find({ link, words, body }: StoryKeys): (Group | undefined)[] {
    return [link ? this.links.get(link) : undefined, this.withWording(words), this.withWording(body)];
  }

  /** Enters the keys that `find` did not know, and tells whether there were any. */
  enter({ link, words, body }: StoryKeys, found: (Group | undefined)[], group: Group): boolean {
    let isNew = Boolean(link) && !found[0];
    if (isNew) this.links.set(link!, group);
    [words, body].forEach((sketch, at) => {
      for (const probe of sketch && !found[at + 1] ? probesOf(sketch) : []) {
        const known = this.wordings.get(probe);
        if (!known) this.wordings.set(probe, [{ sketch: sketch!, group }]);
        else if (known.length < MOST_WORDINGS_PER_PROBE) known.push({ sketch: sketch!, group });
        isNew = true;
      }
    });
    return isNew;
  }

  private withWording(sketch: number[] = []): Group | undefined {
    for (const probe of probesOf(sketch)) {
      const copied = this.wordings.get(probe)?.find((known) => isNearCopy(known.sketch, sketch));
      if (copied) return copied.group;
    }
    return undefined;
  }
}

class Grouping<Member extends StoryPost> {
  readonly groups = new Map<Member, Group>();
  readonly originals = new Set<Member>();
  /** Posts that are in a group only as replies, quotes or reposts. */
  readonly followers = new Set<Member>();
  private readonly index = new Index();
  private readonly byName: Map<string | undefined, Member>;

  constructor(posts: readonly Member[], cases: readonly Case[]) {
    this.byName = new Map(posts.map((post) => [post.name, post]));
    for (const { id, posts: anchors } of cases) {
      const group = Object.assign(new Group(), { caseId: id });
      for (const keys of anchors) this.index.enter(keys, this.index.find(keys), group);
    }
    for (const post of posts) if (post.isNews) this.placeByContent(post);
    for (const post of posts) if (!post.isNews && !this.parentOf(post)) this.placeByContent(post);
    const tried = new Set<Member>();
    for (const post of posts) {
      // A parent comes before its replies, whatever their clocks say.
      const thread: Member[] = [];
      for (let next: Member | undefined = post; next && !tried.has(next); next = this.parentOf(next)) {
        tried.add(next);
        if (this.parentOf(next)) thread.push(next);
      }
      for (const reply of thread.reverse()) this.placeReply(reply);
    }
  }

  private parentOf({ isNews, parent, root }: Member): Member | undefined {
    return isNews ? undefined : (this.byName.get(parent) ?? this.byName.get(root));
  }

  private placeByContent(post: Member): void {
    if (!post.link && !post.words) return;
    const found = this.index.find(post);
    const group = found.find(Boolean)?.whole ?? new Group();
    for (const other of found) if (other) group.absorb(other.whole, post.isNews);
    group.hasArticle ||= post.isNews;
    if (this.index.enter(post, found, group)) this.originals.add(post);
    this.groups.set(post, group);
  }

  /** It stays with its thread, unless it passes on an article or a case. It never joins two groups. */
  private placeReply(reply: Member): void {
    const passedOn = this.index.find(reply).find((group) => group?.whole.isAnchored);
    const group = passedOn ?? this.groups.get(this.parentOf(reply)!);
    if (!group) return this.placeByContent(reply);
    this.groups.set(reply, group);
    if (!passedOn) this.followers.add(reply);
  }
}

/** The id of a story that starts with this post. Exact copies give the same. */
export function storyIdOf({ link, words }: StoryKeys): string {
  return hash('sha1', `${link} ${words?.join()}`).slice(0, 16);
}

/**
 * Groups posts, which come oldest first, by their links, wordings and threads. A story is an article, a copy of a case,
 * or two posts or more of which one says something.
 */
export function groupStories<Member extends StoryPost>(
  posts: readonly Member[],
  cases: readonly Case[] = [],
): Story<Member>[] {
  const { groups, originals, followers } = new Grouping(posts, cases);
  const members = new Map<Group, Member[]>();
  for (const post of posts) {
    const group = groups.get(post)?.whole;
    if (group && !members.get(group)?.push(post)) members.set(group, [post]);
  }
  const stories = new Map<string, Story<Member>>();
  for (const [group, theirs] of members) {
    const first = theirs.find((post) => post.words && !followers.has(post)) ?? (group.caseId && theirs[0]);
    if (!first || (theirs.length === 1 && !group.isAnchored)) continue;
    const id = group.caseId ?? storyIdOf(first);
    // Where a case's first post has been edited, a copy of its old words asks for the same id.
    if (stories.has(id) && !group.caseId) continue;
    const lead = theirs.find(({ isNews }) => isNews) ?? first;
    stories.set(id, { id, posts: theirs, lead, originals: theirs.filter((post) => originals.has(post)) });
  }
  return [...stories.values()];
}
