import type { ModelDraft } from '#affect/model/manifest';
import { Tokeniser } from '#affect/text/tokeniser';
import { predictAnswers } from '../../training/predict.js';
import type { Build } from '../build.js';
import { refitToRatings } from '../intensities.js';
import { RECIPE } from '../recipe.js';
import { Stage } from '../stage.js';
import { borrowEmbeddings, wordRows } from './borrowed-embeddings.js';
import { softRow } from './soft-row.js';
import { Teacher } from './teacher.js';
import { transferTexts } from './transfer-texts.js';

/** What the last round of training starts from: the tuned model with borrowed embeddings, and a stage with soft labels. */
export async function learnFromTeacher(build: Build, tuned: ModelDraft): Promise<{ start: ModelDraft; stage: Stage }> {
  const { backend, corpora, mayTrainOn } = build;
  const { seed, distillation } = RECIPE;
  const teacher = new Teacher(build);
  const features = await teacher.describe(wordRows(tuned).map((row) => tuned.vocabulary[row]!));
  const stage = new Stage(corpora, distillation.passes, mayTrainOn, seed);
  stage.reserveHead('ei-reg', 'semeval2018');
  const start = await refitToRatings(
    backend,
    borrowEmbeddings(backend, tuned, features, distillation.borrowing),
    stage,
  );

  const pools = transferTexts(build, stage, new Tokeniser(tuned.vocabulary, tuned.manifest.network.maxTokens));
  for (const [pool, texts] of Object.entries(pools)) {
    const [transformer, own] = [await teacher.label(texts), predictAnswers(backend, start, texts)];
    const ofTweets = pool === 'prose' ? undefined : stage.heads;
    const rows = texts.map((text, row) => softRow(text, transformer[row]!, own[row]!, ofTweets));
    stage.add(`${pool}, model-labelled`, rows, distillation.softPasses, seed);
  }
  return { start, stage };
}
