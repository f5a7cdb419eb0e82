import type { Tokeniser } from '#affect/text/tokeniser';
import { loadCrowdflower, loadXed } from '../../corpora/emotion-corpora.js';
import { loadSemeval2017Sentiment, loadSentiment140 } from '../../corpora/sentiment-corpora.js';
import { textKey } from '../../corpora/text-key.js';
import { Random } from '../../training/random.js';
import type { Build } from '../build.js';
import { usableEmojiTweets } from '../emoji-tasks.js';
import { isAboutService } from '../grievances.js';
import { proseTexts } from '../prose.js';
import { RECIPE } from '../recipe.js';
import type { Stage } from '../stage.js';

/** The teacher's time goes by the token. */
const LENGTH = { least: 15, most: 240 };
/** Added to each token's count, so that a token that one side lacks does not decide alone. */
const SMOOTHING = 2;

/** Draws texts whose words resemble those of `examples`, by importance resampling (Xie et al. 2023). */
export function drawAlike(
  pool: string[],
  examples: string[],
  count: number,
  tokeniser: Tokeniser,
  random: Random,
): string[] {
  const sequencesOf = (texts: string[]): number[][] => texts.map((text) => [...new Set(tokeniser.encode(text).ids)]);
  function countsOf(sequences: number[][]): [Map<number, number>, number] {
    const counts = new Map<number, number>();
    const ids = sequences.flat();
    for (const id of ids) counts.set(id, (counts.get(id) ?? 0) + 1);
    return [counts, ids.length];
  }
  const candidates = sequencesOf(pool);
  const [[wanted, wantedTotal], [offered, offeredTotal]] = [countsOf(sequencesOf(examples)), countsOf(candidates)];
  const expected = (id: number): number => (offered.get(id)! * wantedTotal) / offeredTotal;
  const pull = (id: number): number => Math.log(((wanted.get(id) ?? 0) + SMOOTHING) / (expected(id) + SMOOTHING));
  return candidates
    .map((ids, row) => ({ row, key: ids.reduce((sum, id) => sum + pull(id), 0) - Math.log(-Math.log(random.next())) }))
    .sort((a, b) => b.key - a.key)
    .slice(0, count)
    .map(({ row }) => pool[row]!);
}

/** The texts that the teacher labels, by kind. */
export function transferTexts(build: Build, labelled: Stage, tokeniser: Tokeniser): Record<string, string[]> {
  const { corpora, mayTrainOn } = build;
  const random = new Random(RECIPE.seed);
  const taken = new Set<string>();
  const fresh = (rows: { text: string }[]): string[] =>
    random
      .shuffled(rows.filter(({ text }) => text.length >= LENGTH.least && text.length <= LENGTH.most))
      .filter((row) => mayTrainOn(row) && taken.size < taken.add(textKey(row.text)).size)
      .map(({ text }) => text);

  const tweets = fresh(
    [
      usableEmojiTweets(corpora),
      loadSentiment140(corpora),
      loadCrowdflower(corpora),
      loadSemeval2017Sentiment(corpora),
    ].flat(),
  );
  const others = tweets.filter((text) => !isAboutService(text));
  const emotional = labelled.rowsOf('semeval2018').map(({ text }) => text);
  const { texts } = RECIPE.distillation;
  return {
    service: tweets.filter(isAboutService).slice(0, texts.service),
    tweets: drawAlike(others, emotional, texts.tweets, tokeniser, random),
    prose: fresh([...proseTexts(build).map((text) => ({ text })), ...loadXed(corpora)]).slice(0, texts.prose),
  };
}
