import { readFile } from 'node:fs/promises';
import { replaceFile } from '#affect/model/model-folder';
import type { Basis } from '#affect/news/features';
import type { NewsModel } from '#affect/news/news-model';
import { openAffectReader } from '#affect/news/news-scorer';
import { UserError } from '#platform/user-error';
import { classifierOf, usableFor, writeNewsModel } from './classifier.js';
import { loadPheme, PHEME_EVENTS } from './corpora.js';
import { evaluate } from './evaluation.js';
import { figuresOf } from './figures.js';
import { fitRecipe, NEWS_CORPORA, readNewsCorpora } from './recipe.js';
import { replay, type Replay } from './replay.js';

const MARKED_PART = /(?<=<!-- figures -->\n)[^]*(?=<!-- end of figures -->)/;

/** Fits and writes the shipped news model, and returns its figures in Markdown. */
export async function buildNewsModel(corpora: string, out: string, say: (message: string) => void): Promise<string> {
  const reader = await openAffectReader();
  try {
    const articles = await readNewsCorpora(reader, corpora);
    say(`Scored ${articles.length} news items; cross-validating.`);
    const evaluations = { headline: evaluate(articles, 'headline'), article: evaluate(articles, 'article') };
    const fitted = (basis: Basis): NewsModel['headline'] =>
      classifierOf(fitRecipe(usableFor(basis, articles), basis), basis, evaluations[basis].methods.shipped.apart);
    await writeNewsModel(out, {
      emotionModel: reader.info.model,
      fittedOn: NEWS_CORPORA.join(', '),
      headline: fitted('headline'),
      article: fitted('article'),
    });
    say(`Wrote ${out}; replaying the rumours.`);
    const replays: Record<string, Replay> = {};
    for (const event of PHEME_EVENTS) replays[event] = await replay(reader, loadPheme(corpora, event));
    return figuresOf(evaluations, replays, reader.info.model);
  } finally {
    await reader.close();
  }
}

export async function putFigures(path: string, figures: string): Promise<void> {
  const page = await readFile(path, 'utf8').catch(() => '');
  if (!MARKED_PART.test(page))
    throw new UserError(`${path} has no lines <!-- figures --> and <!-- end of figures -->.`);
  await replaceFile(
    path,
    page.replace(MARKED_PART, () => `\n${figures}\n`),
  );
}
