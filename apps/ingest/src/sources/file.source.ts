import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { type ReadOptions, readOptionsSchema } from '#contracts/intake';
import type { PostEvent } from '#contracts/messages';
import type { Post } from '#contracts/post';
import { guessNotice } from '#formats/bytes/text';
import { deadLetter } from '#formats/posts/dead-letter';
import { UnsettledError } from '#formats/errors';
import { openPosts } from '#formats/posts/read-posts';
import { placeOf } from '#formats/rows/row';
import { describeIssues } from '#platform/describe-issues';
import { log } from '#platform/log';
import { pause } from '#platform/repeat';
import type { SourceSettings } from '#platform/settings/source-settings';
import { UserError } from '#platform/user-error';
import { failure } from './network.js';
import { digestOf } from './readings.js';
import type { Channel, Source } from './source.js';

/** A replay sorts this many events at a time, and reads the file again for the next ones. */
const WINDOW_EVENTS = 100_000;
/** Quiet stretches are cut short, so that one stray date cannot hold a replay for years. */
const LONGEST_WAIT_MS = 10_000;
const EVENTS_PER_READING = 500;

/** An event's place in the order of play. */
interface Place {
  timeMs: number;
  index: number;
}

interface FileCursor {
  /** The file and the order that `played` refers to. */
  edition: string;
  played?: Place;
  finished?: boolean;
}

type Placed = Place & { event: PostEvent };

const byPlace = (a: Place, b: Place): number => a.timeMs - b.timeMs || a.index - b.index;

/** The reader dates a row that has no time at its arrival. */
const isDated = ({ createdAt, receivedAt }: Post): boolean => createdAt !== receivedAt;

/** They count as imported, so that a file's posts raise no incident, whatever their dates. */
function arriving(event: PostEvent, receivedAt: string, importId: string): PostEvent {
  if (event.type !== 'post') return event;
  const { post } = event;
  return { ...event, importId, post: { ...post, receivedAt, createdAt: isDated(post) ? post.createdAt : receivedAt } };
}

/** `PATH`, or `PATH?text=body&timezone=Europe/Berlin` with the options of an upload. */
function parseSpec(spec: string): { path: string; options: ReadOptions } {
  const [, path = spec, query = ''] = (!existsSync(spec) && /^(.+)\?([^?]*)$/s.exec(spec)) || [];
  if (!existsSync(path)) throw new UserError(`the source file ${resolve(path)} does not exist`);
  const { data, error } = readOptionsSchema.strict().safeParse(Object.fromEntries(new URLSearchParams(query)));
  if (error) throw new UserError(`the options of the source file ${path}: ${describeIssues(error.issues)}`);
  return { path: resolve(path), options: data };
}

/** Plays a file's posts under their own dates: at once in the file's order, or in time order at `fileSpeed`. */
export class FileSource implements Source<FileCursor> {
  readonly name: string;
  readonly patienceMs = null;
  private readonly path: string;
  private readonly options: ReadOptions;

  constructor(
    spec: string,
    private readonly settings: Pick<SourceSettings, 'fileSpeed'>,
    private readonly windowEvents = WINDOW_EVENTS,
  ) {
    ({ path: this.path, options: this.options } = parseSpec(spec));
    this.name = `file:${basename(this.path)}#${digestOf(JSON.stringify([this.path, this.options]), 6)}`;
  }

  firstCursor(): FileCursor {
    return { edition: '' };
  }

  async read(channel: Channel<FileCursor>): Promise<void> {
    const { fileSpeed } = this.settings;
    const { size, mtimeMs } = await stat(this.path);
    const edition = `${size} ${mtimeMs} ${fileSpeed ? 'by time' : 'by line'}`;
    if (channel.cursor().edition !== edition) await channel.put({ cursor: { edition } });
    if (channel.cursor().finished) return;
    channel.live(0, fileSpeed ? `Replaying at ${fileSpeed} times its own pace` : 'Reading');
    try {
      if (fileSpeed) while (await this.replayWindow(channel, fileSpeed));
      else for await (const events of this.unplayed(channel)) await this.play(events, channel);
    } catch (error) {
      if (error instanceof UnsettledError) throw failure(`${error.message} (in a source: file:PATH?${error.option}=…)`);
      throw error instanceof UserError ? failure(error.message) : error;
    }
    await channel.put({ cursor: { ...channel.cursor(), finished: true } });
  }

  /** One pass over the file. Rows that cannot be read become dead letters on the way. */
  private async *unplayed(channel: Channel<FileCursor>): AsyncGenerator<Placed[]> {
    const { played } = channel.cursor();
    const { table, batches } = await openPosts(this.path, this.options);
    const receivedAt = new Date().toISOString();
    let index = 0;
    try {
      for await (const { events, rejected } of batches) {
        const deadLetters = rejected.map((row) =>
          deadLetter({ ...row, origin: this.name, position: placeOf(row), receivedAt }),
        );
        await channel.put({ deadLetters });
        const placed = events.map((event) => ({ event, index: index++, timeMs: this.timeOf(event) }));
        yield placed.filter((place) => !played || byPlace(place, played) > 0);
      }
      const guess = table.guessedEncoding();
      if (guess && !played) log.warn({ source: this.name }, guessNotice(guess, 'give file:PATH?encoding=NAME'));
    } finally {
      await table.close();
    }
  }

  private timeOf(event: PostEvent): number {
    return this.settings.fileSpeed && event.type === 'post' && isDated(event.post)
      ? Date.parse(event.post.createdAt)
      : 0;
  }

  /** Plays the earliest unplayed events. Resolves to whether there may be more. */
  private async replayWindow(channel: Channel<FileCursor>, speed: number): Promise<boolean> {
    let window: Placed[] = [];
    const earliest = (): Placed[] => window.sort(byPlace).slice(0, this.windowEvents);
    for await (const events of this.unplayed(channel)) {
      window.push(...events);
      if (window.length >= 2 * this.windowEvents) window = earliest();
    }
    window = earliest();

    let due: Placed[] = [];
    let dueAtMs = performance.now();
    let lastMs = window[0]?.timeMs ?? 0;
    for (const placed of window) {
      // Events without a time go first, without a wait.
      dueAtMs += lastMs === 0 ? 0 : Math.min((placed.timeMs - lastMs) / speed, LONGEST_WAIT_MS);
      lastMs = placed.timeMs;
      if (dueAtMs > performance.now() || due.length >= EVENTS_PER_READING) {
        await this.play(due, channel);
        due = [];
        await pause(Math.max(0, dueAtMs - performance.now()), channel.signal);
      }
      due.push(placed);
    }
    await this.play(due, channel);
    return window.length === this.windowEvents;
  }

  private async play(placed: Placed[], channel: Channel<FileCursor>): Promise<void> {
    const last = placed.at(-1);
    if (!last) return;
    const now = new Date().toISOString();
    await channel.put({
      events: placed.map(({ event }) => arriving(event, now, this.name)),
      cursor: { ...channel.cursor(), played: { timeMs: last.timeMs, index: last.index } },
    });
  }
}
