import { Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import type { Case } from '#affect/news/stories';
import type { StoryKeys } from '#contracts/post';
import type { Assignment, Standing, StoryEvent, VerdictInput } from '#contracts/triage';
import type { PostPlace } from '#store/posts.repository';
import { RecordsRepository } from '#store/records.repository';
import { StoriesRepository } from '#store/stories.repository';

/** What the team did with one story. It names posts by identity, so a deleted post leaves no words here. */
export interface CaseFile {
  posts: PostPlace[];
  history: StoryEvent[];
}

interface Action {
  story: string;
  /** Those that no earlier action named. */
  posts: PostPlace[];
  action: Assignment | VerdictInput;
}

const KIND = 'triage';
/** For this long a deleted or edited post still stands for its case. It spares each look at the queue all of history. */
const KEYS_KEPT_MS = 10 * 60_000;
/** Only the latest cases' posts are looked for, so that years of work do not slow the queue. */
const MOST_POSTS_SOUGHT = 20_000;

export function standingOf(file: CaseFile | undefined): Standing {
  const assignee = file?.history.findLast((event) => 'assignee' in event)?.assignee ?? null;
  const decision = file?.history.findLast((event) => 'verdict' in event);
  if (decision?.verdict) return { status: 'decided', assignee, decision };
  return { status: assignee ? 'assigned' : 'open', assignee, decision: null };
}

@Injectable()
export class CasesService {
  private known = { since: 0, keys: new Map<string, StoryKeys | undefined>() };

  constructor(
    private readonly records: RecordsRepository,
    private readonly stories: StoriesRepository,
  ) {}

  /** By story id, oldest first. Read every time, since another replica may have added to them. */
  async files(): Promise<Map<string, CaseFile>> {
    const files = new Map<string, CaseFile>();
    for (const { story, posts, action, changedAt } of await this.records.list<Action>(KIND)) {
      const file = files.get(story) ?? { posts: [], history: [] };
      files.set(story, file);
      file.posts.push(...posts);
      file.history.push({ ...action, at: new Date(changedAt).toISOString() });
    }
    return files;
  }

  async record(story: string, posts: PostPlace[], action: Action['action']): Promise<void> {
    const named = new Set((await this.files()).get(story)?.posts.map(({ key }) => key));
    await this.records.put<Action>(KIND, randomUUID(), {
      story,
      posts: posts.filter(({ key }) => !named.has(key)),
      action,
    });
  }

  /** What a new copy of each case would look like. */
  async casesOf(files: Map<string, CaseFile>): Promise<Case[]> {
    if (Date.now() - this.known.since > KEYS_KEPT_MS) this.known = { since: Date.now(), keys: new Map() };
    const { keys } = this.known;
    let room = MOST_POSTS_SOUGHT;
    const latest = [...files]
      .reverse()
      .filter(([, { posts }]) => (room -= posts.length) >= 0)
      .reverse();
    const unread = latest.flatMap(([, { posts }]) => posts).filter(({ key }) => !keys.has(key));
    const read = await this.stories.keysAt(unread);
    for (const { key } of unread) keys.set(key, read.get(key));
    return latest.map(([id, { posts }]) => ({ id, posts: posts.flatMap(({ key }) => keys.get(key) ?? []) }));
  }
}
