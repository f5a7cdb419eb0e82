import type { ModelDraft } from '#affect/model/manifest';
import { Tokeniser } from '#affect/text/tokeniser';
import type { Build } from '../build.js';
import { refitToRatings } from '../intensities.js';
import { RECIPE } from '../recipe.js';
import { Stage } from '../stage.js';
import { borrowEmbeddings, wordRows } from './borrowed-embeddings.js';
import { softRows } from './soft-rows.js';
import { Teacher } from './teacher.js';
import { transferTexts } from './transfer-texts.js';

/** What the last round of training starts from: the tuned model with borrowed embeddings, and a stage with soft labels. */
export async function learnFromTeacher(build: Build, tuned: ModelDraft): Promise<{ start: ModelDraft; stage: Stage }> {
  const { backend, corpora, mayTrainOn } = build;
  const { seed, distillation } = RECIPE;
  const teacher = await Teacher.open(build);
  const features = await teacher.describe(wordRows(tuned).map((row) => tuned.vocabulary[row]!));
  const stage = new Stage(corpora, distillation.passes, mayTrainOn, seed);
  stage.reserveHead('ei-reg', 'semeval2018');
  const start = await refitToRatings(
    backend,
    borrowEmbeddings(backend, tuned, features, distillation.borrowing),
    stage,
  );

  const texts = transferTexts(build, stage, new Tokeniser(tuned.vocabulary, tuned.manifest.network.maxTokens));
  stage.add('softLabels', softRows(backend, start, texts, await teacher.label(texts)), distillation.softPasses, seed);
  return { start, stage };
}
