import { Injectable } from '@nestjs/common';
import { hash } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { IntakeResult } from '#contracts/intake';
import type { DeadLetter, PostEvent } from '#contracts/messages';
import { type Bytes, openChunks } from '#formats/bytes/chunks';
import { deadLetter } from '#formats/posts/dead-letter';
import { decodeBytes } from '#formats/posts/decode-record';
import type { DecodeContext } from '#formats/posts/finish-post';
import { type Frame, framesOf, jsonFramerFor } from '#formats/rows/framers';
import { eachInFlight } from '#formats/in-flight';
import { inDigits, inMegabytes, MAX_REQUEST_BYTES, TooLargeError } from '#formats/limits';
import { BATCH_ROWS } from '#formats/rows/open-table';
import { peek } from '#formats/peek';
import { UserError } from '#platform/user-error';
import { Transport } from '#stream/transport';

/** Of a record that names none. */
export const DEFAULT_SOURCE = 'api';
const MOST_REJECTIONS = 10_000;

export interface Delivery {
  events: PostEvent[];
  letters: DeadLetter[];
}

export interface Intake extends IntakeResult {
  /** The status of a body that was not read to its end. The last rejection says where and why. */
  cutOff?: 400 | 413;
}

async function* utf8(chunks: Bytes): AsyncIterableIterator<string> {
  const decoder = new TextDecoder();
  for await (const chunk of chunks) yield decoder.decode(chunk, { stream: true });
}

async function* framesIn(body: Bytes): AsyncIterable<Frame[]> {
  const [head = '', texts] = await peek(utf8(openChunks(body, { maxBytes: MAX_REQUEST_BYTES })));
  if (!head.trim()) throw new UserError('the body is empty; send a JSON array of posts, or JSON Lines');
  for await (const frames of framesOf(texts, jsonFramerFor(head))) {
    for (let start = 0; start < frames.length; start += BATCH_ROWS) yield frames.slice(start, start + BATCH_ROWS);
  }
}

/** A dead letter goes by its record's content, so that sending the same thing again adds none. */
export const contentTag = (record: string): string => hash('sha256', record).slice(0, 12);

async function* deliveriesIn(body: Bytes, context: DecodeContext, intake: Intake): AsyncIterable<Delivery> {
  const { source, receivedAt } = context;
  let index = 0;
  try {
    for await (const frames of framesIn(body)) {
      const delivery: Delivery = { events: [], letters: [] };
      for (const { text, fault } of frames) {
        const { events, reason } = fault ? { events: [], reason: fault } : decodeBytes(text, context);
        for (const event of events) delivery.events.push(event);
        if (reason) {
          intake.rejected.push({ index, reason });
          const position = `${index} ${contentTag(text)}`;
          delivery.letters.push(deadLetter({ origin: 'http', position, reason, record: text, source, receivedAt }));
        }
        index++;
      }
      if (delivery.events.length + delivery.letters.length > 0) yield delivery;
      if (intake.rejected.length > MOST_REJECTIONS)
        throw new UserError(`over ${inDigits(MOST_REJECTIONS)} records are bad`);
      await nextTurn();
    }
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const tooLarge = error instanceof TooLargeError;
    const cause = tooLarge ? `the body is larger than ${inMegabytes(MAX_REQUEST_BYTES)}` : error.message;
    intake.cutOff = tooLarge ? 413 : 400;
    intake.rejected.push({ index, reason: index > 0 ? `${cause}; nothing from this record on was read` : cause });
  }
}

@Injectable()
export class IntakeService {
  constructor(private readonly transport: Transport) {}

  /** Takes a body of JSON records, and resolves when the good ones are durable. An import's posts keep their dates. */
  async take(body: Bytes, importId?: string): Promise<Intake> {
    const receivedAt = new Date().toISOString();
    const context: DecodeContext = { source: DEFAULT_SOURCE, receivedAt, clock: importId ? 'own' : 'live' };
    const intake: Intake = { accepted: 0, rejected: [] };
    await eachInFlight(deliveriesIn(body, context, intake), async (delivery) => {
      await this.deliver(delivery, importId);
      intake.accepted += delivery.events.length;
    });
    return intake;
  }

  async deliver({ events, letters }: Delivery, importId?: string): Promise<void> {
    if (importId) for (const event of events) if (event.type === 'post') event.importId = importId;
    await Promise.all([this.transport.send('posts', events), this.transport.send('dead-letters', letters)]);
  }
}
