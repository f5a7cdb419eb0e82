import { readCsv, readLines, readTsv, unquote } from './corpus-files.js';

export type Sentiment = 'negative' | 'neutral' | 'positive';

export interface SentimentText {
  text: string;
  label: Sentiment;
}

/** Labelled by emoticons, which were then removed. All the negative rows come first. */
export function loadSentiment140(folder: string): SentimentText[] {
  return (['negative', 'positive'] as const).flatMap((label) =>
    readLines(folder, `sentiment140/${label}.txt`).map((line) => ({ text: line.trim(), label })),
  );
}

const SEMEVAL_SETS = {
  2013: ['train', 'dev', 'test'],
  2014: ['sarcasm', 'test'],
  2015: ['train', 'test'],
  2016: ['train', 'dev', 'devtest', 'test'],
};

/** The sets of 2013 to 2016, which together were the training data of 2017. They hold TweetEval's sentiment dev split. */
export function loadSemeval2017Sentiment(folder: string): SentimentText[] {
  const unescaped = (text: string): string =>
    text.replace(/\\u([0-9a-f]{4})/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
  return Object.entries(SEMEVAL_SETS)
    .flatMap(([year, sets]) =>
      sets.flatMap((set) => readTsv(folder, `semeval2017-sentiment/twitter-${year}${set}-A.tsv`)),
    )
    .map(([, label, text = '']) => ({
      text: unescaped(unquote(text)).replaceAll('\\"', '"'),
      label: label as Sentiment,
    }));
}

export interface AirlineTweet extends SentimentText {
  id: string;
  airline: string;
  /** The kind of complaint, for negative tweets. */
  reason: string;
  createdAt: Date;
}

/** Each tweet once, oldest first, without the damage that a replace-all did upstream ("Cancelled Flightled"). */
export function loadAirline(folder: string): AirlineTweet[] {
  type Column = 'tweet_id' | 'text' | 'airline' | 'airline_sentiment' | 'negativereason' | 'tweet_created';
  const byId = new Map(readCsv<Column>(folder, 'airline/Tweets.csv').map((row) => [row.tweet_id, row]));
  return [...byId.values()]
    .map((row) => ({
      id: row.tweet_id,
      text: row.text
        .replaceAll('Cancelled Flight', 'cancel')
        .replaceAll('Late Flight', 'late')
        .replaceAll('Flight Booking Problems', 'booking'),
      label: row.airline_sentiment as Sentiment,
      // The rows marked Delta address JetBlue.
      airline: row.airline === 'Delta' ? 'JetBlue' : row.airline,
      reason: row.negativereason,
      createdAt: new Date(row.tweet_created),
    }))
    .sort((a, b) => a.createdAt.getTime() - b.createdAt.getTime());
}
