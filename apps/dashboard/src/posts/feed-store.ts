import { postKey } from '#contracts/identity';
import type { LiveFrame } from '#contracts/live';
import type { PostsPage, ShownPost } from '#contracts/queries';
import { messageOf, type Query } from '../api/http.js';
import type { Span } from '../view/range.js';
import type { Category } from '../view/view.js';
import { categoryQuery } from '../charts/figures.js';

const RELOAD_DELAY_MS = 1000;

export interface FeedFilter extends Partial<Span> {
  category?: Category;
  /** The list is narrower than the socket's range, so a frame that was cut short may have lost some of its posts. */
  narrowed: boolean;
}

export interface FeedState {
  /** Undefined until the first page is there. */
  posts?: ShownPost[];
  /** Newer posts that wait while the list is held. */
  waiting: number;
  hasOlder: boolean;
  loadingOlder: boolean;
  error?: string;
}

export function categoryOf(post: ShownPost): Category {
  return post.status === 'scored' ? post.emotion! : post.status;
}

/** The earliest exclusive end of a range that holds this post. */
export function justAfter({ createdAt }: ShownPost): string {
  return new Date(Date.parse(createdAt) + 1).toISOString();
}

/** The posts of one filter: the newest page kept current from live frames, and a held copy for reading. */
export class FeedStore {
  state: FeedState = { waiting: 0, hasOlder: false, loadingOlder: false };
  private newest?: PostsPage['posts'];
  private newestHasOlder = false;
  private held?: { posts: ShownPost[]; hasOlder: boolean; older?: Query };
  private holding = false;
  /** Frames that came while a page was on its way, and that it may not reflect. */
  private overtaking?: LiveFrame[];
  private reloadTimer?: ReturnType<typeof setTimeout>;
  private listener?: () => void;

  constructor(
    private readonly filter: FeedFilter,
    private readonly pageSize: number,
    private readonly fetchPage: (query: Query) => Promise<PostsPage>,
  ) {}

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listener = listener;
    void this.reload();
    return () => {
      this.listener = undefined;
      clearTimeout(this.reloadTimer);
    };
  };

  readonly receive = (frame: LiveFrame): void => {
    const mayHaveMissed = frame.type === 'posts' && this.filter.narrowed && frame.posts.length >= this.pageSize;
    if (frame.type === 'snapshot' || mayHaveMissed) this.reloadSoon();
    if (frame.type !== 'posts' && frame.type !== 'removed') return;
    this.overtaking?.push(frame);
    this.apply(frame);
    this.publish();
  };

  /** While held, the list gains nothing. Edits and deletions still reach it. */
  hold(holding: boolean): void {
    this.holding = holding;
    if (!holding) this.held = undefined;
    this.publish();
  }

  /** Brings a held list up to date, and goes on holding it. */
  catchUp(): void {
    this.held = undefined;
    this.publish();
  }

  reloadSoon(): void {
    this.reloadTimer ??= setTimeout(() => {
      this.reloadTimer = undefined;
      if (this.overtaking) this.reloadSoon();
      else void this.reload();
    }, RELOAD_DELAY_MS);
  }

  async reload(): Promise<void> {
    const overtaking: LiveFrame[] = (this.overtaking = []);
    try {
      const page = await this.fetchPage(this.query());
      if (this.overtaking !== overtaking) return;
      this.newest = page.posts;
      this.newestHasOlder = page.next !== null;
      overtaking.forEach((frame) => this.apply(frame));
      this.publish({ error: undefined });
    } catch (error) {
      this.publish({ error: messageOf(error) });
    } finally {
      if (this.overtaking === overtaking) this.overtaking = undefined;
    }
  }

  async loadOlder(): Promise<void> {
    this.hold(true);
    await this.readHeld(this.pageSize);
  }

  /** Reads everything again, after a change that no frame tells of. A held list keeps its place. */
  async refresh(): Promise<void> {
    if (this.held) this.held.older = undefined;
    await Promise.all([this.reload(), this.readHeld(0)]);
  }

  private async readHeld(more: number): Promise<void> {
    const { held } = this;
    if (!held?.posts[0]) return;
    // Live frames give no cursor, so the first older page is read from the top of the held list, and replaces it.
    const { older } = held;
    const query = older ?? { ...this.query(), to: justAfter(held.posts[0]) };
    this.publish({ loadingOlder: true });
    try {
      const page = await this.fetchPage({ ...query, limit: more + (older ? 0 : held.posts.length) });
      held.posts = older ? [...held.posts, ...page.posts] : page.posts;
      held.hasOlder = page.next !== null;
      held.older = { ...query, cursor: page.next ?? undefined };
      this.publish({ loadingOlder: false, error: undefined });
    } catch (error) {
      this.publish({ loadingOlder: false, error: messageOf(error) });
    }
  }

  private query(): Query {
    const { from, to, category } = this.filter;
    return { from, to, limit: this.pageSize, ...categoryQuery(category) };
  }

  private matches(post: ShownPost): boolean {
    const { from, to, category } = this.filter;
    const time = Date.parse(post.createdAt);
    return (
      (!category || categoryOf(post) === category) &&
      (!from || time >= Date.parse(from)) &&
      (!to || time < Date.parse(to))
    );
  }

  private apply(frame: LiveFrame): void {
    if (!this.newest || !('posts' in frame)) return;
    const changed = new Set(frame.posts.map(postKey));
    const arrived = new Map(
      frame.type === 'posts'
        ? frame.posts.filter((post) => this.matches(post)).map((post) => [postKey(post), post])
        : [],
    );
    const merged = [...arrived.values(), ...this.newest.filter((post) => !changed.has(postKey(post)))];
    this.newestHasOlder ||=
      merged.length > this.pageSize || (frame.posts.length >= this.pageSize && !this.filter.narrowed);
    this.newest = merged.sort((a, b) => Date.parse(b.createdAt) - Date.parse(a.createdAt)).slice(0, this.pageSize);
    if (this.newestHasOlder && this.newest.length < this.pageSize) this.reloadSoon();
    if (this.held) {
      this.held.posts = this.held.posts.flatMap((post) =>
        changed.has(postKey(post)) ? (arrived.get(postKey(post)) ?? []) : post,
      );
    }
  }

  private publish(change: Partial<FeedState> = {}): void {
    // An empty list has nothing to read, so it is never held.
    if (!this.held?.posts.length) {
      this.held =
        this.holding && this.newest?.length ? { posts: this.newest, hasOlder: this.newestHasOlder } : undefined;
    }
    const shown = new Set(this.held?.posts.map(postKey));
    this.state = {
      ...this.state,
      ...change,
      posts: this.held?.posts ?? this.newest,
      hasOlder: this.held?.hasOlder ?? this.newestHasOlder,
      waiting: this.held ? this.newest!.filter((post) => !shown.has(postKey(post))).length : 0,
    };
    this.listener?.();
  }
}
