import { readModel } from '#affect/model/model-folder';
import { createVadMapper } from '#affect/model/vad-map';
import { openPredictor } from '#affect/predictor';
import { openScorer } from '#affect/scorer';
import { BASIC_EMOTIONS, EMOTIONS, VAD_DIMENSIONS } from '#contracts/emotions';
import { BRIGHTER_EMOTIONS, loadBrighter } from '../corpora/emotion-corpora.js';
import {
  type Figures,
  figuresOf,
  loadBenchmarks,
  type PresenceFigures,
  presenceFigures,
  type Reader,
  type Reading,
  textsOf,
  vadFigures,
} from './benchmarks.js';
import { NAME_SWAP_TEXTS, nameSwapFigures, SWAPS } from './name-swap.js';

const decimal = (value: number): string => value.toFixed(3);
const percent = (value: number): string => `${(100 * value).toFixed(1)}%`;

function table(header: string[], rows: string[][]): string {
  return [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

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

function headlineTable({ ec, goEmotions, eiReg, emoBank, brands }: Figures, brighter: PresenceFigures): string {
  const { mean, ...byEmotion } = eiReg;
  return table(
    ['test', 'measure', 'result'],
    [
      ['SemEval-2018 E-c', 'macro-F1, six emotions', decimal(ec.macroF1)],
      ['GoEmotions', 'macro-F1, six emotions and neutral', decimal(goEmotions.macroF1)],
      ['SemEval-2018 EI-reg', 'mean r', decimal(mean)],
      ['', `r for ${Object.keys(byEmotion).join(' / ')}`, Object.values(byEmotion).map(decimal).join(' / ')],
      ['EmoBank', 'r for valence / arousal / dominance', Object.values(emoBank).map(decimal).join(' / ')],
      ['BRIGHTER', 'macro-F1, five emotions', decimal(brighter.macroF1)],
      ['Airline tweets', 'valence AUC, positive against negative', decimal(brands.valenceAuc)],
      ['', 'complaints led by joy', percent(brands.complaintsJoy)],
      ['', 'complaints led by neutral', percent(brands.complaintsNeutral)],
      ['', 'positive tweets led by joy', percent(brands.praiseJoy)],
    ],
  );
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
export async function cardFigures(modelDir: string, corpora: string): Promise<string> {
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
    headlineTable(figures, brighter),
    emotionTable({ 'E-c': figures.ec, GoEmotions: figures.goEmotions, BRIGHTER: brighter }),
    table(['r on EmoBank', ...VAD_DIMENSIONS], vadRows),
    nameTable(read),
  ].join('\n\n');
}
