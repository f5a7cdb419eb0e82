import { Inject, Injectable } from '@nestjs/common';
import type { PostEvent } from '#contracts/messages';
import { decodeBytes } from '#formats/posts/decode-record';
import { SETTINGS } from '#platform/settings/settings';
import { UserError } from '#platform/user-error';
import { type DeadLetterPlace, DeadLettersRepository } from '#store/dead-letters.repository';
import { Transport } from '#stream/transport';
import { inputReading, type InputSettings, type Reading } from '../input/input-reading.js';
import { DEFAULT_SOURCE } from '../intake/intake.service.js';
import type { Discard, Discarded, LettersPage, ListQuery, Replay, Replayed } from './dead-letter-schemas.js';

/** One request does this many, so that none outlasts a client's patience. */
const LETTERS_AT_ONCE = 1000;

type Selection = Pick<Replay, 'origin' | 'position' | 'cursor'>;

const cursorAfter = ({ origin, position }: DeadLetterPlace): string =>
  Buffer.from(JSON.stringify([origin, position])).toString('base64url');

function placeOf(cursor: string): DeadLetterPlace {
  try {
    const [origin, position] = JSON.parse(Buffer.from(cursor, 'base64url').toString()) as unknown[];
    return { origin: String(origin), position: String(position) };
  } catch {
    throw new UserError('cursor: expected the `next` of an earlier answer');
  }
}

@Injectable()
export class DeadLettersService {
  constructor(
    @Inject(SETTINGS) private readonly settings: InputSettings,
    private readonly letters: DeadLettersRepository,
    private readonly transport: Transport,
  ) {}

  async list({ origin, limit, cursor }: ListQuery): Promise<LettersPage> {
    const found = await this.letters.list({ origin, limit: limit + 1, after: cursor ? placeOf(cursor) : undefined });
    const deadLetters = found.slice(0, limit);
    return { deadLetters, next: found.length > limit ? cursorAfter(deadLetters.at(-1)!) : null };
  }

  /** A letter goes only once its posts are durable, so a replay that is cut short can be repeated. */
  async replay({ origin, position, cursor, source, ...paths }: Replay): Promise<Replayed> {
    const { selected, next } = await this.select({ origin, position, cursor });
    const amended = (reading: Reading): Reading => ({
      source: source ?? reading.source,
      mapping: { ...reading.mapping, ...paths },
    });
    const [fromKafka, overHttp] = [amended(inputReading(this.settings)), amended({ source: DEFAULT_SOURCE })];

    const events: PostEvent[] = [];
    const replayed = selected.filter(({ origin, bytes, receivedAt }) => {
      // A file's row or a platform's frame would get another identity here than its own way in gives it.
      const reading = origin.startsWith('kafka:') ? fromKafka : origin === 'http' ? overHttp : undefined;
      if (!reading) return false;
      const decoded = decodeBytes(Buffer.from(bytes, 'base64'), { ...reading, receivedAt, clock: 'live' });
      events.push(...decoded.events);
      return decoded.reason === undefined;
    });
    await this.transport.send('posts', events);
    await this.letters.remove(replayed);
    return { replayed: replayed.length, remaining: selected.length - replayed.length, next };
  }

  async discard(selection: Discard): Promise<Discarded> {
    const { selected, next } = await this.select(selection);
    await this.letters.remove(selected);
    return { discarded: selected.length, next };
  }

  private async select({
    position,
    ...page
  }: Selection): Promise<{ selected: LettersPage['deadLetters']; next: string | null }> {
    const { deadLetters, next } = await this.list({ ...page, limit: LETTERS_AT_ONCE });
    return { selected: deadLetters.filter((letter) => !position || letter.position === position), next };
  }
}
