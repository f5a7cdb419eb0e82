import type { BasicEmotion } from '#contracts/emotions';
import { Random } from '../training/random.js';
import { PHRASES } from './phrases.js';
import { NO_EMOTION, type Presence, type Row, servedLabels, type Task } from './targets.js';

interface Kind {
  count: number;
  patterns: string[];
  presence: Presence;
  valence: number;
}

const COMPLAINT = { presence: { anger: 0.75, fear: 0.02, joy: 0, surprise: 0.02, neutral: 0.02 }, valence: -0.55 };
const PRAISE = { presence: { ...NO_EMOTION, joy: 1 }, valence: 0.6 };
const PLAIN = { presence: { ...NO_EMOTION, neutral: 1 }, valence: 0 };

/** Constructions that the corpora hold too few of. Each has its opposite beside it, so no single word gives it away. */
const KINDS: Kind[] = [
  {
    count: 2400,
    patterns: [
      '{notI} {very}{glad} {about}',
      'the {thing} {isNot} {very}{good}',
      '{doNot} {like} {firm}',
      '{doNot} {like} the {thing}',
      'not a {good} {thing}',
      'nothing {good} about this {thing}',
    ],
    presence: { ...COMPLAINT.presence, anger: 0.6, sadness: 0.35 },
    valence: -0.5,
  },
  {
    count: 1400,
    patterns: [
      '{amI} {quite}{glad} {about}',
      'the {thing} is {quite}{good}',
      'I {like} the {thing}',
      'could not be more {glad} {about}',
      'never been so {glad} {about}',
    ],
    ...PRAISE,
  },
  {
    count: 700,
    patterns: [
      '{notI} {upset} {about}',
      'the {thing} {isNot} {bad}',
      'no complaints about the {thing}',
      'no problems with my {item}',
    ],
    presence: { anger: 0.08, disgust: 0.03, fear: 0.05, sadness: 0.05, surprise: 0, joy: 0.45, neutral: 0.55 },
    valence: 0.2,
  },
  {
    count: 500,
    patterns: ['{amI} {quite}{upset} {about}', 'the {thing} is {bad}'],
    presence: { joy: 0, neutral: 0, surprise: 0 },
    valence: -0.6,
  },
  {
    count: 2800,
    patterns: [
      '{thanks} for {harming}{again}',
      '{thanks} for {harming}{again}',
      '{thanks} for {harm}',
      '{praise} {harming}{again}',
      '{lovely}, {mishap}{again}',
      '{mishap}{again}. {thanks}',
      '{mishap}. {lovely}',
    ],
    ...COMPLAINT,
  },
  { count: 1800, patterns: ['{thanks} for {helping}', '{thanks} for {help}', '{praise} {helping}'], ...PRAISE },
  {
    count: 1800,
    patterns: [
      '{please} {stop} {harming}',
      '{mishap}{again}',
      '{mishap}, {please} fix it',
      '{mishap}. {please} help, {thanks}',
      'why do you keep {harming}?',
    ],
    ...COMPLAINT,
  },
  { count: 1300, patterns: ['{fact}', '{fact}', '{fact}', '{please} {kindAct}'], ...PLAIN },
];

/** What each emoji means in use, whatever its name says. */
const EMOJI: Record<BasicEmotion, { faces: string[]; valence: number }> = {
  anger: { faces: [...'😡😠🤬😤🖕👿💢😒🙄👎'], valence: -0.65 },
  disgust: { faces: [...'🤮🤢💩'], valence: -0.65 },
  fear: { faces: [...'😨😰😱😧😟'], valence: -0.5 },
  joy: { faces: [...'😀😃😄😁😊☺🙂😍🥰😘🤩🥳🎉❤♥💓💕💖💗💞💘💙💚💛💜🧡👍👏🙌😻🤗', ':)', ':D', '<3'], valence: 0.7 },
  sadness: { faces: [...'☹🙁😢😞😔😥😓💔😿😭😣😖', ':(', ":'("], valence: -0.6 },
  surprise: { faces: [...'😮😯😲🤯😳'], valence: 0 },
};
const ROWS_FOR_EACH_EMOJI = 36;

function expand(pattern: string, random: Random): string {
  return pattern.replace(/\{(\w+)\}/g, (_, slot: string) => expand(random.pick(PHRASES[slot]!), random));
}

function sentenceRows({ count, patterns, presence, valence }: Kind, random: Random): Row[] {
  return Array.from({ length: count }, () => ({
    text: expand(`{opening}${random.pick(patterns)}{ending}`, random),
    ...servedLabels(presence, valence),
  }));
}

function emojiRows(emotion: BasicEmotion, random: Random): Row[] {
  const { faces, valence } = EMOJI[emotion];
  return faces.flatMap((face) =>
    Array.from({ length: ROWS_FOR_EACH_EMOJI }, (_, index) => {
      const other = random.pick(faces.filter((candidate) => candidate !== face));
      const text = expand(
        [face, `${face} ${other}`, `{remark} ${face}`, `{remark} ${face}${face}`][index % 4]!,
        random,
      );
      return { text, ...servedLabels({ ...NO_EMOTION, [emotion]: 0.95 }, valence) };
    }),
  );
}

/** Invented posts that teach negation, sarcastic thanks, polite complaints, plain facts and emoji. */
export function generatedTask(seed: number): Task {
  const random = new Random(seed);
  const emotions = Object.keys(EMOJI) as BasicEmotion[];
  return {
    rows: [
      ...KINDS.flatMap((kind) => sentenceRows(kind, random)),
      ...emotions.flatMap((emotion) => emojiRows(emotion, random)),
    ],
  };
}
