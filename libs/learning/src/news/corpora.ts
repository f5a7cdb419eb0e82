import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import Papa from 'papaparse';
import type { Article } from '#affect/news/features';
import { UserError } from '#platform/user-error';
import { findCorpusFile, readCsv, readText } from '../corpora/corpus-files.js';
import { textKey } from '../corpora/text-key.js';

export interface LabelledArticle extends Article {
  nonFactual: boolean;
  /** Articles of one group stay in one fold: a publisher's, or an article and its rewrite. */
  group?: string;
}

export interface RumourPost {
  text: string;
  author: string;
  time: number;
  isRumour: boolean;
}

export const PHEME_EVENTS = ['germanwings-crash', 'ottawashooting', 'sydneysiege'];

const SHORT_LINKS: Record<string, string> = { 'politi.co': 'politico.com', 'cnn.it': 'cnn.com', 'abcn.ws': 'go.com' };

const missing = (corpora: string, path: string): UserError =>
  new UserError(`${join(corpora, path)} is missing. Get it with: moodwire corpora download ${path.split('/')[0]}`);

function filesIn(corpora: string, path: string): string[] {
  if (!existsSync(join(corpora, path))) throw missing(corpora, path);
  return readdirSync(join(corpora, path)).sort();
}

/** The site's own domain, also behind a web archive's address or a short link. */
export function publisherOf(address = ''): string | undefined {
  const direct = address.replace(/^.*web\.archive\.org\/web\/\w+\//, '');
  const host = URL.parse(/^https?:/.test(direct) ? direct : `http://${direct}`)?.hostname;
  const domain = host && /[^.]+\.(com?\.(?=..$))?[^.]+$/.exec(host)?.[0];
  return domain ? (SHORT_LINKS[domain] ?? domain) : undefined;
}

const keysOf = ({ title, text }: Article): string[] => [title, text].map(textKey).filter(Boolean);

/** Keeps the first of the articles that share a headline or a body, and none where their labels disagree. */
export function withoutRepeats<Row extends LabelledArticle>(
  articles: readonly Row[],
  taken: readonly Article[] = [],
): Row[] {
  const seen = new Set(taken.flatMap(keysOf));
  const keys = articles.map(keysOf);
  const [factual, nonFactual] = [false, true].map(
    (label) => new Set(keys.filter((_, row) => articles[row]!.nonFactual === label).flat()),
  );
  return articles.filter((_, row) => {
    const isNew = keys[row]!.every((key) => !seen.has(key) && !(factual!.has(key) && nonFactual!.has(key)));
    for (const key of keys[row]!) seen.add(key);
    return isNew;
  });
}

/** Articles that fact-checkers rated. Those that name no publisher count as one publisher's. */
export function loadFakeNewsNet(corpora: string): LabelledArticle[] {
  return ['BuzzFeed', 'PolitiFact'].flatMap((checker) =>
    ['Fake', 'Real'].flatMap((label) => {
      const folder = `fakenewsnet-2017/${checker}/${label}NewsContent`;
      return filesIn(corpora, folder).map((file) => {
        const {
          title = '',
          text = '',
          url,
        } = JSON.parse(readText(corpora, `${folder}/${file}`)) as Record<string, string>;
        return { title, text, nonFactual: label === 'Fake', group: publisherOf(url) ?? 'unknown' };
      });
    }),
  );
}

export function loadFakeNewsNetTitles(corpora: string): LabelledArticle[] {
  return readCsv<'claim_source' | 'claim' | 'claim_label'>(corpora, 'fakenewsnet-titles/gossipcop_real.csv')
    .filter(({ claim, claim_label }) => claim && claim_label)
    .map((row) => ({
      title: row.claim,
      text: '',
      nonFactual: Number(row.claim_label) === 0,
      group: publisherOf(row.claim_source),
    }));
}

/** Without the satire, which claims nothing. */
export function loadHorne(corpora: string): LabelledArticle[] {
  const path = 'horne2017/Horne2017_FakeNewsData.zip';
  const zip = findCorpusFile(corpora, path);
  if (!zip) throw missing(corpora, path);
  const files = unzipSync(zip);
  const textOf = (name: string): string => new TextDecoder('windows-1252').decode(files[name]).trim();
  return Object.keys(files)
    .filter((name) => /\/(Fake|Real)\/.+\.txt$/.test(name))
    .sort()
    .map((name) => ({
      title: textOf(name.replace(/\/(Fake|Real)\//, '/$1_titles/')),
      text: textOf(name),
      nonFactual: name.includes('/Fake/'),
    }));
}

/** Without the files of one line, whose headline cannot be told from their body. */
export function loadPerezRosas(corpora: string): LabelledArticle[] {
  return ['celebrityDataset', 'fakeNewsDataset'].flatMap((part) =>
    ['fake', 'legit'].flatMap((label) => {
      const folder = `perez-rosas2018/${part}/${label}`;
      return filesIn(corpora, folder).flatMap((file) => {
        const [title, ...body] = readText(corpora, `${folder}/${file}`).trim().split(/\r?\n/);
        const group = `${part}/${file.split(label)[0]}`;
        return body.length > 0
          ? { title: title!, text: body.join('\n').trim(), nonFactual: label === 'fake', group }
          : [];
      });
    }),
  );
}

/** Oldest first. A post is a rumour's if journalists marked its thread so. */
export function loadPheme(corpora: string, event: string): RumourPost[] {
  // A bare carriage return is text in these files.
  const { data } = Papa.parse<Record<string, string>>(readText(corpora, `pheme/${event}.csv`), {
    header: true,
    delimiter: ',',
    newline: '\n',
    skipEmptyLines: true,
  });
  return data
    .map((row) => ({
      text: row.text!,
      author: row['user.handle']!,
      time: Number(row.created),
      isRumour: Number(row.is_rumor) === 1,
    }))
    .sort((a, b) => a.time - b.time);
}
