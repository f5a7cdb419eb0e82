import { modelId } from '#affect/model/manifest';
import { readNewsModel, SHIPPED_NEWS_MODEL } from '#affect/news/news-model';
import { NewsScorer } from '#affect/news/news-scorer';
import { loadModel } from '#affect/pool/runner';
import { checkEmotionHeads } from '#affect/pool/score-rows';
import { openScorer } from '#affect/scorer';
import type { Settings } from '#platform/settings/settings';
import { UserError } from '#platform/user-error';

export async function checkModel({ model }: Settings): Promise<string> {
  const { manifest } = await loadModel({ modelDir: model });
  checkEmotionHeads(manifest);
  return `${modelId(manifest)}, format ${manifest.formatVersion}`;
}

/** A server makes do with a slower engine and warns. Here that is a failure. */
export async function checkEngine({ engine, model }: Settings): Promise<string> {
  const warnings: string[] = [];
  const scorer = await openScorer({ engine, modelDir: model, threads: 1, warn: (message) => warnings.push(message) });
  await scorer.score([{ text: 'What a lovely day' }]).finally(() => scorer.close());
  if (warnings[0]) throw new UserError(warnings[0]);
  return `${scorer.info.engine}: ${scorer.info.device}`;
}

export async function checkNewsModel({ newsModel = SHIPPED_NEWS_MODEL }: Settings): Promise<string> {
  await (await NewsScorer.open({ newsModel })).close();
  return `fitted on ${(await readNewsModel(newsModel)).fittedOn}`;
}
