import { readModel } from '#affect/model/model-folder';
import { createVadMapper } from '#affect/model/vad-map';
import { openPredictor } from '#affect/predictor';
import { openScorer } from '#affect/scorer';
import { BASIC_EMOTIONS, EMOTIONS, VAD_DIMENSIONS } from '#contracts/emotions';
import { BRIGHTER_EMOTIONS, loadBrighter } from '../../corpora/emotion-corpora.js';
import { table } from '../../experiments/markdown.js';
import { mean } from '../../metrics/statistics.js';
import {
  brandFigures,
  type Figures,
  figuresOf,
  loadBenchmarks,
  type PresenceFigures,
  presenceFigures,
  type Reader,
  type Reading,
  textsOf,
  vadFigures,
} from '../benchmarks.js';
import type { Build } from '../build.js';
import { NAME_SWAP_TEXTS, nameSwapFigures, SWAPS } from './name-swap.js';
import { transformerReader, vaderValence } from './peers.js';
import { tweetEvalScores } from './tweet-eval.js';

const decimal = (value: number): string => value.toFixed(3);
const percent = (value: number): string => `${(100 * value).toFixed(1)}%`;

/** A text that the scorer refuses counts as having no emotion. */
async function serve(modelDir: string, texts: string[]): Promise<{ read: Reader; heading: string }> {
  const scorer = await openScorer({ engine: 'cpu', modelDir });
  const scores = await scorer.score(texts.map((text) => ({ text }))).finally(() => scorer.close());
  const readings = new Map(
    scores.map(({ emotions, intensity, vad }, row): [string, Reading] => [
      texts[row]!,
      {
        emotions: EMOTIONS.map((emotion) => emotions?.[emotion] ?? Number(emotion === 'neutral')),
        intensity: BASIC_EMOTIONS.map((emotion) => intensity?.[emotion] ?? 0),
        vad: VAD_DIMENSIONS.map((dimension) => vad?.[dimension] ?? 0),
      },
    ]),
  );
  const refused = scores.filter(({ status }) => status !== 'scored').length;
  const { model, engine } = scorer.info;
  return {
    read: (text) => readings.get(text)!,
    heading: `${model} on the ${engine} engine. ${refused} of ${texts.length} texts were not scored, and count as neutral.`,
  };
}

async function directVad(modelDir: string, texts: string[]): Promise<(text: string) => number[]> {
  const predictor = await openPredictor({ engine: 'cpu', modelDir });
  const { vad = [] } = await predictor.predict(texts).finally(() => predictor.close());
  return (text) => [...vad[texts.indexOf(text)]!];
}

function brandRows(test: string, columns: (Figures['brands'] | undefined)[], vader: Figures['brands']): string[][] {
  const shares = (key: keyof Figures['brands']): string[] => [
    ...columns.map((each) => (each ? percent(each[key]) : '')),
    '',
  ];
  return [
    [
      test,
      'valence AUC, positive against negative',
      ...[...columns, vader].map((each) => (each ? decimal(each.valenceAuc) : '')),
    ],
    ['', 'complaints led by joy', ...shares('complaintsJoy')],
    ['', 'complaints led by neutral', ...shares('complaintsNeutral')],
    ['', 'positive tweets led by joy', ...shares('praiseJoy')],
  ];
}

function splitRows(columns: Figures[], vaderValence: number): string[][] {
  const cells = (pick: (figures: Figures) => number[]): string[] =>
    columns.map((each) => pick(each).map(decimal).join(' / '));
  return [
    ['SemEval-2018 E-c', 'macro-F1, six emotions', ...cells(({ ec }) => [ec.macroF1]), ''],
    ['GoEmotions', 'macro-F1, six emotions and neutral', ...cells(({ goEmotions }) => [goEmotions.macroF1]), ''],
    ['SemEval-2018 EI-reg', 'mean r', ...cells(({ eiReg }) => [eiReg.mean]), ''],
    [
      'EmoBank',
      'r for valence / arousal / dominance',
      ...cells(({ emoBank }) => Object.values(emoBank)),
      decimal(vaderValence),
    ],
  ];
}

function emotionTable(tests: Record<string, PresenceFigures>): string {
  const cells = (emotion: string): string[] =>
    Object.values(tests).flatMap(({ byEmotion: { [emotion]: found } }) =>
      found ? [decimal(found.f1), `${percent(found.share)} (${percent(found.trueShare)})`] : ['', ''],
    );
  return table(
    ['emotion', ...Object.keys(tests).flatMap((name) => [`${name} F1`, 'share (true)'])],
    EMOTIONS.map((emotion) => [emotion, ...cells(emotion)]),
  );
}

function nameTable(read: Reader): string {
  const rows = Object.entries(SWAPS).map(([kind, names]) => {
    const { meanShift, largestShift, leadChanged } = nameSwapFigures(names, read);
    return [`${names.length} ${kind}`, decimal(meanShift), decimal(largestShift), percent(leadChanged)];
  });
  return table(['swapped', 'mean shift', 'largest shift', 'leading emotion changed'], rows);
}

/** The tables of the model card, in Markdown: the test splits, through the engine that serves. */
export async function cardFigures(modelDir: string, build: Build): Promise<string> {
  const { corpora, work } = build;
  const tests = loadBenchmarks(corpora, 'test');
  const brighterRows = loadBrighter(corpora, 'presence')
    .filter(({ split }) => split === 'test')
    .map(({ text, ratings }) => ({ text, labels: BRIGHTER_EMOTIONS.filter((emotion) => ratings[emotion] > 0) }));
  const { read, heading } = await serve(modelDir, [
    ...textsOf(tests),
    ...brighterRows.map(({ text }) => text),
    ...NAME_SWAP_TEXTS,
  ]);
  const figures = figuresOf(tests, read);
  const brighter = presenceFigures({ emotions: BRIGHTER_EMOTIONS, rows: brighterRows }, read);

  // The transformer would take as long over all the airline tweets as over the other tests together.
  const sampled = { ...tests, brands: tests.brands.filter((_, row) => row % 4 === 0) };
  const transformer = figuresOf(sampled, await transformerReader(build, sampled));
  const valence = await vaderValence(
    work,
    [...tests.emoBank, ...tests.brands].map(({ text }) => text),
  );
  const vader: Reader = (text) => ({ emotions: [], intensity: [], vad: [valence(text)] });
  const tweetEval = await tweetEvalScores(build, modelDir);
  const seeds = tweetEval.map(decimal).join(', ');
  const headline = [
    [
      'TweetEval emotion',
      `macro-F1 after \`train --from default\`, mean of seeds (${seeds})`,
      decimal(mean(tweetEval)),
      '',
      '',
    ],
    ...splitRows([figures, transformer], vadFigures(tests.emoBank, (text) => vader(text).vad).valence),
    ['BRIGHTER', 'macro-F1, five emotions', decimal(brighter.macroF1), '', ''],
    ...brandRows('Airline tweets', [figures.brands, undefined], brandFigures(tests.brands, vader)),
    ...brandRows(
      'Every fourth of them',
      [brandFigures(sampled.brands, read), transformer.brands],
      brandFigures(sampled.brands, vader),
    ),
  ];

  const mapVad = createVadMapper(await readModel(modelDir));
  const vadSources = {
    'mapping of the intensities': (text: string) => mapVad(read(text).intensity),
    'direct head': await directVad(
      modelDir,
      tests.emoBank.map(({ text }) => text),
    ),
  };
  const vadRows = Object.entries(vadSources).map(([source, vadOf]) => [
    source,
    ...Object.values(vadFigures(tests.emoBank, vadOf)).map(decimal),
  ]);

  return [
    heading,
    table(['test', 'measure', 'Moodwire', 'transformer', 'VADER'], headline),
    emotionTable({ 'E-c': figures.ec, GoEmotions: figures.goEmotions, BRIGHTER: brighter }),
    table(['r on EmoBank', ...VAD_DIMENSIONS], vadRows),
    nameTable(read),
  ].join('\n\n');
}
