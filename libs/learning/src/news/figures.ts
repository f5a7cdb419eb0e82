import type { Basis } from '#affect/news/features';
import { section } from '../experiments/markdown.js';
import type { Evaluation } from './evaluation.js';
import { percent } from './paper-study.js';
import { MAIN_CORPUS } from './recipe.js';
import { REPLAY, type Replay } from './replay.js';

type Evaluations = Record<Basis, Evaluation>;

const METHODS: Record<keyof Evaluation['methods'], string> = {
  shipped: '**the shipped recipe**',
  alone: 'the same, without the other corpora',
  paper: "the first paper's classifier",
  tfIdf: 'tf-idf and a linear SVM',
  publisher: "the publisher's name alone",
};

const orDash = (share: number | undefined): string =>
  share === undefined || Number.isNaN(share) ? '–' : percent(share);

function accuracyTable({ article, headline }: Evaluations, model: string): string {
  const margin = 196 * Math.sqrt(0.25 / article.articles);
  const note = `Ten-fold cross-validation on the ${article.articles} articles of ${MAIN_CORPUS} that have a body and repeat no other's
headline or body; ${percent(article.nonFactualShare)} are non-factual. The emotion model is \`${model}\`. Chance moves a figure by up
to ${margin.toFixed(0)} points, and by more with publishers apart, since two of them wrote over half of the factual articles.
**Publishers apart is the figure that counts**: with mixed folds, a model can score by recognising the publisher.`;
  const header = ['', 'headline and body', 'publishers apart', 'headline', 'publishers apart'];
  const rows = (Object.keys(METHODS) as (keyof typeof METHODS)[]).map((method) => [
    METHODS[method],
    ...[article, headline].flatMap(({ methods }) => [methods[method].mixed, methods[method].apart].map(percent)),
  ]);
  return section('Accuracy of the news score', note, header, rows);
}

function transferTable({ article, headline }: Evaluations): string {
  const note = 'Accuracy on each corpus after a fit on the others. A coin gives about 50%.';
  const rows = headline.transfer.map(({ corpus, articles, affect, tfIdf }) => {
    const withBody = article.transfer.find((each) => each.corpus === corpus);
    return [corpus, String(articles), ...[withBody?.affect, withBody?.tfIdf, affect, tfIdf].map(orDash)];
  });
  return section(
    'From one corpus to another',
    note,
    ['tested on', 'items', 'headline and body', 'tf-idf', 'headline', 'tf-idf'],
    rows,
  );
}

function calibrationTable({ article, headline }: Evaluations): string {
  const note = `The shipped recipe's held-out scores, publishers apart. The area under the ROC curve is ${article.areaUnderCurve.toFixed(2)} with the body
and ${headline.areaUnderCurve.toFixed(2)} without.`;
  const rows = article.bands.map(({ from, to }, band) => [
    `${from} to ${to}`,
    ...[article, headline].flatMap(({ bands }) => {
      const { articles, meanScore, nonFactualShare } = bands[band]!;
      return [String(articles), orDash(meanScore), orDash(nonFactualShare)];
    }),
  ]);
  const shares = ['mean score', 'non-factual'];
  return section('Calibration', note, ['score', 'articles', ...shares, 'headlines', ...shares], rows);
}

function replayTable(replays: Record<string, Replay>): string {
  const note = `Three breaking-news events of PHEME (Zubiaga et al. 2016), whose threads journalists marked as rumour or not. The
queue of the last ${REPLAY.rangeHours} hours is read after each tenth of an event's posts, and the figures are means over those looks.
A cell gives the share of the range's rumour posts that the stories hold and, in brackets, the share of their posts that
are rumour posts. **This copy has no thread ids and no headlines**, so replies join no story unless they quote it, and the
news score plays no part. A rumour there is a claim that was unverified at the time, and many proved true.`;
  const header = [
    'event',
    'rumour posts',
    `top ${REPLAY.top} of the queue`,
    `top ${REPLAY.top} by volume`,
    'all stories',
  ];
  const rows = Object.entries(replays).map(([event, { rumourShare, queue, volume, all }]) => [
    event,
    percent(rumourShare),
    ...[queue, volume, all].map(({ held, purity }) => `${orDash(held)} (${orDash(purity)})`),
  ]);
  return section('Rumours at the top of the queue', note, header, rows);
}

export function figuresOf(evaluations: Evaluations, replays: Record<string, Replay>, model: string): string {
  return [
    accuracyTable(evaluations, model),
    transferTable(evaluations),
    calibrationTable(evaluations),
    replayTable(replays),
  ].join('\n');
}
