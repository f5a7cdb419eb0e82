import { Injectable } from '@nestjs/common';
import { type ExportQuery, reasonsQuerySchema } from '#contracts/analysis';
import { BASIC_EMOTIONS, EMOTIONS, VAD_DIMENSIONS } from '#contracts/emotions';
import type { ShownPost } from '#contracts/queries';
import { UserError } from '#platform/user-error';
import { onlyCorrected } from '#store/corrections.repository';
import { FiguresRepository } from '#store/figures.repository';
import { MonitorsRepository } from '#store/monitors.repository';
import { type PostsFilter, PostsRepository } from '#store/posts.repository';
import { type Selection, withEmotion } from '#store/selection';
import { rangeOf } from '../figures/calendar.js';
import { ComparisonService } from '../figures/comparison.service.js';
import { FiguresService } from '../figures/figures.service.js';
import { ReasonsService } from '../reasons/reasons.service.js';

/** A view as rows. JSON Lines gets the records whole; a table gets `columns`, which are keys or dotted paths. */
export interface Sheet {
  columns: string[];
  batches: AsyncIterable<object[]> | Iterable<object[]>;
}

const PAGE_SIZE = 5000;

const under = (group: string, names: readonly string[]): string[] => names.map((name) => `${group}.${name}`);
const SCORE_COLUMNS = [
  ...under('emotions', EMOTIONS),
  ...under('intensity', BASIC_EMOTIONS),
  ...under('vad', VAD_DIMENSIONS),
];
const FIGURE_COLUMNS = ['posts', 'scored', 'unscored.empty', 'unscored.unsupported-language', ...SCORE_COLUMNS];
const POST_COLUMNS = [
  ...['source', 'id', 'createdAt', 'author', 'kind', 'lang', 'url', 'followers', 'title', 'text'],
  ...['status', 'emotion', 'correctedFrom', ...SCORE_COLUMNS, 'news.nonFactual', 'truncated', 'model'],
  // Part of a file row's identity: without it, importing an export would count the row again.
  'fingerprint',
];

/** A field's own name may hold a dot, so its column is given whole. */
function withFieldColumns({ fields = {}, ...post }: ShownPost): object {
  return { ...post, ...Object.fromEntries(Object.entries(fields).map(([name, value]) => [`fields.${name}`, value])) };
}

@Injectable()
export class SheetsService {
  constructor(
    private readonly monitors: MonitorsRepository,
    private readonly posts: PostsRepository,
    private readonly repository: FiguresRepository,
    private readonly figures: FiguresService,
    private readonly comparisons: ComparisonService,
    private readonly reasons: ReasonsService,
  ) {}

  async sheetOf(query: ExportQuery): Promise<Sheet> {
    const selection = withEmotion(await this.monitors.select(query), query.emotion);
    switch (query.view) {
      case 'posts': {
        const { fields } = await this.repository.contents(selection, rangeOf(query));
        const batches = this.pages(query, selection, query.format === 'jsonl' ? (post) => post : withFieldColumns);
        return { columns: [...POST_COLUMNS, ...under('fields', fields)], batches };
      }
      case 'corrections': {
        const example = ({ title, text, emotion }: ShownPost): object => ({ text: text || title, label: emotion });
        return { columns: ['text', 'label'], batches: this.pages(query, onlyCorrected(selection), example) };
      }
      case 'timeseries': {
        const [view] = await this.figures.views(query, [selection]);
        return { columns: ['from', 'to', ...FIGURE_COLUMNS], batches: [view!.timeseries.points] };
      }
      case 'compare': {
        const { series } = await this.comparisons.compare(query);
        const rows = series.map(({ label, shareOfVoice, summary }) => ({ label, shareOfVoice, ...summary }));
        return { columns: ['label', 'shareOfVoice', ...FIGURE_COLUMNS, 'previous.posts'], batches: [rows] };
      }
      case 'reasons':
        return this.reasonsSheet(query);
    }
  }

  private async reasonsSheet(query: ExportQuery): Promise<Sheet> {
    const window = reasonsQuerySchema.strip().safeParse(query).data;
    if (!window) throw new UserError('reasons need `from` and `to`');
    const reasons = await this.reasons.explain(window);
    const kinds = ['phrases', 'hashtags', 'links', 'accounts'] as const;
    const rows = kinds.flatMap((kind) => reasons[kind].map((riser) => ({ kind, ...riser })));
    return { columns: ['kind', 'value', 'posts', 'baselinePosts', 'strength', 'q'], batches: [rows] };
  }

  private async *pages(
    query: ExportQuery,
    { condition }: Selection,
    recordOf: (post: ShownPost) => object,
  ): AsyncIterable<object[]> {
    const filter: PostsFilter = {
      selection: { condition, queries: [] },
      range: rangeOf(query),
      status: query.status,
      limit: PAGE_SIZE,
    };
    for (;;) {
      const places = await this.posts.newestPlaces(filter);
      yield (await this.posts.at(places)).map(recordOf);
      if (places.length < PAGE_SIZE) return;
      filter.after = { time: Date.parse(places.at(-1)!.time), key: places.at(-1)!.key };
    }
  }
}
