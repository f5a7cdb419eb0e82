import { z } from 'zod';
import { decodeComplianceResults, X } from '#formats/platforms/x-stream';
import { pause } from '#platform/repeat';
import type { SourceSettings } from '#platform/settings/source-settings';
import type { SourcesRepository } from '#store/sources.repository';
import { bodyOf, failure, isWithinSite, type Link, request, requestJson, type Sent, statusOf } from './network.js';
import { backoffMs, type Channel, type Source, SourceFault } from './source.js';

const JOBS_PATH = '/2/compliance/jobs';
/** X allows 24 hours, which must also cover the job and the purge of the text. */
const INTERVAL_MS = 12 * 3_600_000;
/** Keeps a job's results within the size of one answer, even if every post is gone. */
const IDS_PER_JOB = 100_000;
const STALL_MS = 120_000;

const jobSchema = z.object({
  data: z.object({ id: z.string().regex(/^\w+$/), status: z.string(), upload_url: z.url(), download_url: z.url() }),
});

interface DeletesCursor {
  /** When the next round begins, or the present one began. */
  dueMs: number;
  /** The last id that this round has asked about. */
  after: string;
}

/** X's stream carries no deletes. This asks X's batch compliance jobs which of the stored posts must go. */
export class XDeletesSource implements Source<DeletesCursor> {
  readonly name = `${X} deletes`;
  readonly patienceMs = null;

  constructor(
    private readonly settings: Pick<SourceSettings, 'xToken' | 'xUrl'>,
    private readonly store: Pick<SourcesRepository, 'idsOfLivePosts'>,
  ) {}

  firstCursor(): DeletesCursor {
    return { dueMs: 0, after: '' };
  }

  async read(channel: Channel<DeletesCursor>): Promise<void> {
    const { signal } = channel;
    const link: Link = { signal, stallMs: STALL_MS, headers: { authorization: `Bearer ${this.settings.xToken}` } };
    channel.live(0, 'Asks twice a day which posts have been deleted');
    for (;;) {
      const { dueMs, after } = channel.cursor();
      await pause(Math.min(Math.max(dueMs - Date.now(), 0), INTERVAL_MS), signal);
      if (signal.aborted) return;
      const ids = await this.store.idsOfLivePosts(X, after, IDS_PER_JOB);
      const results = ids.length > 0 ? await this.runJob(ids, link).catch(explained) : '';
      const isLast = ids.length < IDS_PER_JOB;
      await channel.put({
        events: decodeComplianceResults(results, new Date().toISOString()),
        cursor: isLast ? { dueMs: Date.now() + INTERVAL_MS, after: '' } : { dueMs, after: ids.at(-1)! },
      });
    }
  }

  private async runJob(ids: string[], link: Link): Promise<string> {
    const api = new URL(this.settings.xUrl);
    const transfer = async (address: string, sent?: Sent): Promise<string> => {
      const url = new URL(address);
      if (!isWithinSite(url, api)) throw failure(`X wants the ids sent to ${url.host}, which is not its API's host`);
      return (await bodyOf(url, link, await request(url, link, sent))).toString();
    };
    let { data: job } = await requestJson(new URL(JOBS_PATH, api), link, jobSchema, { type: 'tweets' });
    await transfer(job.upload_url, { method: 'PUT', type: 'text/plain', body: `${ids.join('\n')}\n` });
    for (let looks = 1; job.status === 'created' || job.status === 'in_progress'; looks++) {
      await pause(backoffMs(undefined, looks), link.signal);
      ({ data: job } = await requestJson(new URL(`${JOBS_PATH}/${job.id}`, api), link, jobSchema));
    }
    if (job.status !== 'complete') throw failure('X did not finish the compliance job');
    return transfer(job.download_url);
  }
}

function explained(error: unknown): never {
  const status = statusOf(error);
  if (status === 409) throw new SourceFault('X is still running an earlier compliance job', { retryAfterMs: 300_000 });
  if (status !== 401 && status !== 402 && status !== 403) throw error;
  throw failure(
    `X refuses this token its compliance jobs (HTTP ${status}), so deleted posts stay: enable them for the app, or ` +
      'remove such posts yourself and set MOODWIRE_X_DELETES=false',
  );
}
