import { gzipSync } from 'node:zlib';
import writeWorkbook from 'write-excel-file/node';
import { csvOf, labelledTexts, TOPIC_WORDS } from '../support/labelled-texts.js';

const GLAD = ['delights', 'cheers', 'amazes', 'pleases'];
const CROSS = ['infuriates', 'annoys', 'enrages', 'irritates'];

const posts = ['The kettle died again', 'I love my new Orbit phone'].map((text, id) => ({
  id,
  text,
  createdAt: '2026-12-23 04:26:39',
}));
const jsonLinesOf = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');
const labelled = (words, column, textColumn = 'text') =>
  csvOf(labelledTexts(words, 20).map(({ text, label }) => ({ [textColumn]: text, [column]: label })));
const ratings = Array.from({ length: 81 }, (_, item) => {
  const [valence, arousal] = [1 + (item % 9), 1 + Math.floor(item / 9)];
  return {
    vad: { valence, arousal, dominance: (valence + arousal) / 2 },
    emotions: { joy: (valence + 1) / 2, anger: (arousal + 1) / 2, sadness: (11 - valence) / 2, fear: 1, disgust: 1 },
  };
});
const verdicts = Array.from({ length: 50 }, (_, day) => ({
  title: day % 2 ? `Terrifying gang attacks ward ${day}` : `Crowds enjoy a lovely fair in ward ${day}`,
  verdict: day % 2 ? 'false' : 'true',
}));
const sheet = [Object.keys(posts[0]), ...posts.map(Object.values)].map((row) => row.map((value) => ({ value })));

/** What the manual's examples read, by the names that they use. */
export const INVENTED_FILES = {
  'mentions.csv': csvOf(posts),
  'posts.csv': csvOf(posts),
  'mentions.xlsx': await writeWorkbook(sheet).toBuffer(),
  'tweets.csv.gz': gzipSync(csvOf(posts)),
  'tweets.jsonl.gz': gzipSync(jsonLinesOf(posts)),
  'tickets.csv': labelled(TOPIC_WORDS, 'topic', 'body'),
  'later-tickets.csv': labelled(TOPIC_WORDS, 'topic', 'body'),
  'reviews.csv': labelled({ positive: GLAD, negative: CROSS }, 'polarity'),
  'diary.csv': labelled({ joy: GLAD, anger: CROSS }, 'emotion'),
  'corrections.csv': labelled({ joy: GLAD, anger: CROSS }, 'label'),
  'verdicts.csv': csvOf(verdicts),
  'words.csv': csvOf(ratings.map(({ vad }) => vad)),
  'survey.csv': csvOf(ratings.map(({ emotions }) => emotions)),
  'pilot.csv': csvOf(ratings.map(({ vad, emotions }) => ({ ...vad, ...emotions }))),
  'answers.jsonl': jsonLinesOf(labelledTexts(TOPIC_WORDS, 20).map(({ text }) => ({ text, emotions: { anger: 0.8 } }))),
};
