import type { Head } from '#affect/model/manifest';
import { EMOTIONS } from '#contracts/emotions';
import type { Answers } from '../../training/predict.js';
import { RECIPE } from '../recipe.js';
import type { Row } from '../targets.js';

const { heads: BLENDED, fromTweetHeads } = RECIPE.distillation;
const EMPHASIS = Object.fromEntries(Object.entries(BLENDED).map(([name, { emphasis }]) => [name, emphasis]));
/** The valence of a tweet that is surely positive. */
const SURE_VALENCE = 0.6;

const towards = (from: number, to: number, share: number): number => from + share * (to - from);

/** The transformer and the BiLSTM err in different ways, so their blend is a better teacher than either. */
function blend(transformer: Answers, own: Answers): Answers {
  return Object.fromEntries(
    Object.entries(BLENDED).map(([head, { share }]) => [
      head,
      own[head]!.map((value, label) => towards(value, transformer[head]![label]!, share)),
    ]),
  );
}

/** The heads that only tweets have trained read a tweet better than the served ones, which every corpus pulls at. */
function asTweet(answers: Answers, heads: Head[]): Answers {
  const said = (head: string, label: string): number | undefined =>
    answers[head]![heads.find(({ name }) => name === head)!.labels.indexOf(label)];
  const [valence, ...others] = answers.vad!;
  const polarity = said('sentiment', 'positive')! - said('sentiment', 'negative')!;
  return {
    ...answers,
    emotions: answers.emotions!.map((value, at) => towards(value, said('e-c', EMOTIONS[at]!) ?? value, fromTweetHeads)),
    vad: [towards(valence!, SURE_VALENCE * polarity, fromTweetHeads), ...others],
  };
}

/** `tweetHeads` are the heads of the answers, where the text is a tweet. */
export function softRow(text: string, transformer: Answers, own: Answers, tweetHeads?: Head[]): Row {
  const blended = blend(transformer, own);
  return { text, targets: tweetHeads ? asTweet(blended, tweetHeads) : blended, emphasis: EMPHASIS };
}
