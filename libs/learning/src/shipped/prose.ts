import { loadFakeNewsNetTitles, loadHorne, loadPerezRosas } from '../news/corpora.js';
import type { Build } from './build.js';

const SENTENCE_END = /(?<=[.!?]["”]?)\s+(?=["“]?\p{Lu})|\n+/u;

/** Headlines and sentences of news, without their labels: edited English, whose words posts seldom use. */
export function proseTexts({ corpora, mayTrainOn }: Pick<Build, 'corpora' | 'mayTrainOn'>): string[] {
  const articles = [...loadPerezRosas(corpora), ...loadHorne(corpora), ...loadFakeNewsNetTitles(corpora)];
  const texts = articles.flatMap(({ title, text }) => [title, ...text.split(SENTENCE_END)]);
  return [...new Set(texts)].filter((text) => text.trim() && mayTrainOn({ text }));
}
