import type { PostKind } from '#contracts/post';
import type { NewsScore, Score } from '#contracts/score';
import { UserError } from '#platform/user-error';
import { modelId } from '../model/manifest.js';
import { type EngineOptions, loadModel } from '../pool/runner.js';
import { openScorer, type Scorer } from '../scorer.js';
import { readAffect } from './features.js';
import type { NewsModel } from './news-model.js';

export interface NewsCandidate extends Pick<Score, 'status'> {
  kind?: PostKind;
  title?: string;
  text: string;
}

export interface NewsOptions extends Pick<EngineOptions, 'warn'> {
  /** The shipped one unless given. */
  newsModel?: string;
}

/**
 * Always the shipped emotion model, whichever one scores the posts, since a news model means nothing on the features
 * of another. Always the CPU engine, whose scores do not depend on the batch.
 */
export function openAffectReader({ warn }: NewsOptions = {}): Promise<Scorer> {
  return openScorer({ engine: 'cpu', warn });
}

/** Loaded with the first news item, so that a command without any starts sooner. */
const newsModels = (): Promise<typeof import('./news-model.js')> => import('./news-model.js');
const readNewsModel = async (path?: string): Promise<NewsModel> => (await newsModels()).readNewsModel(path);

async function misfitOf({ emotionModel }: NewsModel): Promise<string | undefined> {
  const installed = modelId((await loadModel({})).manifest);
  return installed === emotionModel ? undefined : `was fitted on the emotion model ${emotionModel}, not ${installed}`;
}

const isNews = ({ status, title, kind = 'news' }: NewsCandidate): boolean =>
  kind === 'news' && status === 'scored' && Boolean(title);

/** Gives news items their score. Its engine starts with the first of them, so a stream without news pays nothing. */
export class NewsScorer {
  private started?: Promise<{ model: NewsModel; reader: Scorer } | undefined>;

  private constructor(private readonly options: NewsOptions) {}

  /** A model that the user named is checked at once. */
  static async open(options: NewsOptions): Promise<NewsScorer> {
    const { newsModel } = options;
    const misfit = newsModel && (await misfitOf(await readNewsModel(newsModel)));
    if (misfit) throw new UserError(`The news model ${newsModel} ${misfit}. Run "moodwire train-news" again.`);
    return new NewsScorer(options);
  }

  /** In the order of the items; null for any but a scored news item. */
  async score(items: readonly NewsCandidate[]): Promise<(NewsScore | null)[]> {
    const articles = items.filter(isNews).map(({ title, text }) => ({ title: title!, text }));
    const started = articles.length > 0 && (await (this.started ??= this.start()));
    if (!started) return items.map(() => null);
    const { newsScoreOf } = await newsModels();
    const affects = (await readAffect(started.reader, articles)).values();
    return items.map((item) => {
      const affect = isNews(item) && affects.next().value;
      return affect ? newsScoreOf(started.model, affect) : null;
    });
  }

  async close(): Promise<void> {
    await (await this.started?.catch(() => undefined))?.reader.close();
  }

  private async start(): Promise<{ model: NewsModel; reader: Scorer } | undefined> {
    const { newsModel, warn = console.error } = this.options;
    try {
      const model = await readNewsModel(newsModel);
      const misfit = await misfitOf(model);
      if (!misfit) return { model, reader: await openAffectReader(this.options) };
      warn(`News items get no score: the news model ${misfit}. Run "moodwire build-news-model".`);
      return undefined;
    } catch (error) {
      // The next batch tries again.
      this.started = undefined;
      throw error;
    }
  }
}
