import type { Tokeniser } from '#affect/text/tokeniser';
import { loadCrowdflower, loadXed } from '../../corpora/emotion-corpora.js';
import { loadSemeval2017Sentiment, loadSentiment140 } from '../../corpora/sentiment-corpora.js';
import { textKey } from '../../corpora/text-key.js';
import { loadFakeNewsNetTitles, loadPerezRosas } from '../../news/corpora.js';
import { Random } from '../../training/random.js';
import type { Build } from '../build.js';
import { usableEmojiTweets } from '../emoji-tasks.js';
import { isAboutService } from '../grievances.js';
import { RECIPE } from '../recipe.js';
import type { Stage } from '../stage.js';

const SENTENCE_END = /(?<=[.!?]["”]?)\s+(?=["“]?\p{Lu})|\n+/u;
/** The teacher's time goes by the token. */
const LENGTH = { least: 15, most: 150 };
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

/** The unlabelled texts that the teacher labels: tweets with feeling, talk about service, and edited prose. */
export function transferTexts({ corpora, mayTrainOn }: Build, labelled: Stage, tokeniser: Tokeniser): string[] {
  const { seed, distillation } = RECIPE;
  const random = new Random(seed);
  const taken = new Set<string>();
  const fresh = (rows: { text: string }[]): string[] =>
    random
      .shuffled(rows.filter(({ text }) => text.length >= LENGTH.least && text.length <= LENGTH.most))
      .filter((row) => mayTrainOn(row) && taken.size < taken.add(textKey(row.text)).size)
      .map(({ text }) => text);
  const textsOf = (task: 'semeval2018' | 'emoBank'): string[] => labelled.rowsOf(task).map(({ text }) => text);

  const tweets = fresh(
    [
      usableEmojiTweets(corpora),
      loadSentiment140(corpora),
      loadCrowdflower(corpora),
      loadSemeval2017Sentiment(corpora),
    ].flat(),
  );
  const sentences = loadPerezRosas(corpora).flatMap(({ text }) => text.split(SENTENCE_END));
  const headlines = loadFakeNewsNetTitles(corpora).map(({ title }) => title);
  const prose = fresh([...[...sentences, ...headlines].map((text) => ({ text })), ...loadXed(corpora)]);
  const others = tweets.filter((text) => !isAboutService(text));
  return [
    ...tweets.filter(isAboutService).slice(0, distillation.texts.service),
    ...drawAlike(others, textsOf('semeval2018'), distillation.texts.tweets, tokeniser, random),
    ...drawAlike(prose, textsOf('emoBank'), distillation.texts.prose, tokeniser, random),
  ];
}
