import { usableEmojiTweets } from './emoji-tasks.js';
import { servedLabels, type Task } from './targets.js';

const SERVICE =
  /\b(?:customers?|service|refunds?|order(?:s|ed)?|deliver\w*|on hold|cancel+\w*|delay\w*|charg(?:ed?|ing)|bill(?:s|ed|ing)?|app|website|staff|complain\w*|e-?mail\w*|wi-?fi|internet|parcel|package|booking|outage|subscription|fix(?:ed)?|broken|waiting|fees?|respon(?:se|d))\b/i;
const KIND_WORDS =
  /\b(?:thanks?|thx|great|good|nice|well done|love(?:ly)?|awesome|wonderful|fantastic|brilliant|perfect|best|congrat\w+|appreciate|hope|enjoy|fun|glad|happy)\b/i;
/** Others, such as 😤 and 😭, are as often playful. */
const ANGRY = /[😡😠🤬🖕👎🙄😒]/u;
const FOND = /[😂🤣😭❤🥰😍😘💕😊☺🥺💀]/u;
const EMOJI = /[\p{Extended_Pictographic}\p{Emoji_Modifier}\ufe0f\u200d]+/gu;

export const isAboutService = (text: string): boolean => SERVICE.test(text);

/**
 * Tweets about service, or in kind words, that an angry emoji gives away. Without it they are real sarcasm and real
 * calm complaints, which the labelled corpora are short of.
 */
export function grievanceTask(corpora: string): Task {
  const rows = usableEmojiTweets(corpora)
    .filter(({ text }) => ANGRY.test(text) && !FOND.test(text) && (isAboutService(text) || KIND_WORDS.test(text)))
    .map(({ text }) => ({
      text: text.replace(EMOJI, ' '),
      ...servedLabels({ anger: 0.75, joy: 0.05, neutral: 0.05 }, -0.5),
    }));
  return { rows };
}
