import { ConflictException, Injectable, NotFoundException } from '@nestjs/common';
import { hash, randomBytes } from 'node:crypto';
import type { ImportStart, ImportSummary, ImportTally, RejectedRow, UploadQuery } from '#contracts/intake';
import type { DeadLetter } from '#contracts/messages';
import type { Bytes } from '#formats/bytes/chunks';
import { deadLetter } from '#formats/posts/dead-letter';
import { quoted } from '#formats/errors';
import { eachInFlight } from '#formats/in-flight';
import { emptyTally, openPosts, type PostBatch } from '#formats/posts/read-posts';
import { placeOf } from '#formats/rows/row';
import { pause } from '#platform/repeat';
import { DeadLettersRepository } from '#store/dead-letters.repository';
import { ImportLogRepository } from '#store/import-log.repository';
import { ImportsRepository } from '#store/imports.repository';
import { settledSoon } from '#stream/settled-soon';
import { BackloggedError, Transport } from '#stream/transport';
import { contentTag, IntakeService } from './intake.service.js';
import { withSpooled } from './spool.js';

const BACKLOG_PAUSE_MS = 500;

const originOf = (name: string): string => `file:${name}`;

async function onceThereIsRoom<Result>(work: () => Promise<Result>): Promise<Result> {
  for (;;) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof BackloggedError)) throw error;
      await pause(BACKLOG_PAUSE_MS);
    }
  }
}

@Injectable()
export class ImportsService {
  constructor(
    private readonly intake: IntakeService,
    private readonly transport: Transport,
    private readonly log: ImportLogRepository,
    private readonly posts: ImportsRepository,
    private readonly deadLetters: DeadLettersRepository,
  ) {}

  /** An interrupted import goes on under its own id, so that one undo takes back all of it. */
  async start({ name, signature }: ImportStart): Promise<ImportSummary> {
    const interrupted = signature && (await this.log.unfinished(signature.toWellFormed()));
    if (interrupted) return this.withCurrentCount(interrupted);
    const summary: ImportSummary = {
      id: randomBytes(6).toString('hex'),
      name,
      state: 'unfinished',
      startedAt: new Date().toISOString(),
      new: 0,
      alreadyThere: 0,
      ...emptyTally(),
    };
    await this.log.save(summary, signature?.toWellFormed());
    return summary;
  }

  /** The import, if it can still take posts. */
  async open(id: string): Promise<ImportSummary> {
    const summary = await this.find(id);
    if (summary.state === 'undone') throw new ConflictException(`import ${id} has been undone`);
    return summary;
  }

  async deliver({ id, name }: ImportSummary, { events, rejected }: PostBatch): Promise<void> {
    const receivedAt = new Date().toISOString();
    const letterOf = ({ reason, record, ...place }: RejectedRow): DeadLetter =>
      deadLetter({
        origin: originOf(name),
        position: `${placeOf(place)} ${contentTag(record)}`,
        reason,
        record,
        receivedAt,
      });
    await this.intake.deliver({ events, letters: rejected.map(letterOf) }, id);
  }

  async finish(id: string, tally: ImportTally): Promise<ImportSummary> {
    await settledSoon(this.transport);
    const posts = tally.read - tally.rejected - tally.skipped - tally.deleted;
    const brought = await this.posts.countNew(id);
    const summary: ImportSummary = {
      ...(await this.open(id)),
      ...tally,
      state: 'finished',
      new: brought,
      alreadyThere: Math.max(0, posts - brought),
    };
    await this.log.save(summary);
    return summary;
  }

  upload(body: Bytes, { name, ...options }: UploadQuery): Promise<ImportSummary> {
    return withSpooled(body, async (bytes, checksum) => {
      const { tally, batches } = await openPosts({ name, bytes }, options);
      const started = await this.start({ name, signature: hash('sha256', JSON.stringify([checksum, options])) });
      const deliver = async (batch: PostBatch): Promise<void> => this.deliver(await this.open(started.id), batch);
      await eachInFlight(batches, (batch) => onceThereIsRoom(() => deliver(batch)));
      return onceThereIsRoom(() => this.finish(started.id, tally));
    });
  }

  async list(): Promise<ImportSummary[]> {
    const summaries = [];
    for (const summary of await this.log.newest()) summaries.push(await this.withCurrentCount(summary));
    return summaries;
  }

  async undo(id: string): Promise<number> {
    const summary = await this.find(id);
    await settledSoon(this.transport);
    const removed = await this.posts.undo(id);
    // Marked after the removal, so that one that failed is still offered.
    await this.log.save({ ...summary, state: 'undone' });
    // The import may have been running until the mark stopped it, or a rescoring may have put rows back.
    await settledSoon(this.transport);
    if ((await this.log.standing(summary.name)).length === 0) await this.deadLetters.removeFrom(originOf(summary.name));
    return removed + (await this.posts.undo(id));
  }

  private async find(id: string): Promise<ImportSummary> {
    const summary = await this.log.withId(id);
    if (!summary) throw new NotFoundException(`there is no import ${quoted(id)}`);
    return summary;
  }

  private async withCurrentCount(summary: ImportSummary): Promise<ImportSummary> {
    return summary.state === 'unfinished' ? { ...summary, new: await this.posts.countNew(summary.id) } : summary;
  }
}
