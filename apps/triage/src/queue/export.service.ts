import { Injectable } from '@nestjs/common';
import { PassThrough } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { postKey } from '#contracts/identity';
import type { ShownPost } from '#contracts/queries';
import type { Standing, TriageExport } from '#contracts/triage';
import { openWriter } from '#formats/writer';
import { PostsRepository } from '#store/posts.repository';
import { CasesService, standingOf } from './cases.service.js';
import { QueueService } from './queue.service.js';

const DECISION = ['verdict', 'note', 'link', 'by', 'at'];
const LEAD = ['source', 'postId', 'url', 'title', 'text'];
const FIGURES = ['priority', 'posts', 'authors', 'recent', 'before', 'charge', 'nonFactual', 'firstAt', 'lastAt'];
const COLUMNS = {
  queue: ['story', ...FIGURES, 'status', 'assignee', ...DECISION, ...LEAD],
  verdicts: ['story', ...DECISION, ...LEAD],
};

function cellsOf(story: string, decision: Standing['decision'], lead: ShownPost | undefined): object {
  return {
    story,
    ...decision,
    source: lead?.source,
    postId: lead?.id,
    url: lead?.url,
    title: lead?.title,
    text: lead?.text,
  };
}

@Injectable()
export class ExportService {
  constructor(
    private readonly queue: QueueService,
    private readonly cases: CasesService,
    private readonly posts: PostsRepository,
  ) {}

  async fileOf({ view, format, ...filter }: TriageExport): Promise<Buffer> {
    const rows = view === 'verdicts' ? await this.verdictRows() : await this.queueRows(filter);
    const out = new PassThrough();
    const file = buffer(out);
    // Excel needs the mark to read UTF-8.
    if (format === 'csv') out.write('\ufeff');
    await (await openWriter(format, { columns: COLUMNS[view], out })).write(rows);
    out.end();
    return file;
  }

  private async queueRows(filter: Omit<TriageExport, 'view' | 'format'>): Promise<object[]> {
    const { stories } = await this.queue.queue({ ...filter, limit: Infinity });
    return stories.map(({ id, decision, lead, ...figures }) => ({ ...cellsOf(id, decision, lead), ...figures }));
  }

  /** A verdict outlives its posts, but their text does not. */
  private async verdictRows(): Promise<object[]> {
    const decided = [...(await this.cases.files())].filter(([, file]) => standingOf(file).decision);
    const stored = await this.posts.at(decided.flatMap(([, file]) => file.posts));
    const byKey = new Map(stored.map((post) => [postKey(post), post]));
    return decided.map(([story, file]) => {
      const posts = file.posts.flatMap(({ key }) => byKey.get(key) ?? []);
      return cellsOf(story, standingOf(file).decision, posts.find(({ kind }) => kind === 'news') ?? posts[0]);
    });
  }
}
