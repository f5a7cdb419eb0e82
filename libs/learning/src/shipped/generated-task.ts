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
    count: 3000,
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
      'not {bad}',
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
    count: 4600,
    patterns: [
      '{thanks} for {harming}{again}',
      '{thanks} for {harming}{again}',
      '{thanks} for {harm}',
      '{praise} {harming}{again}',
      '{lovely}, {mishap}{again}',
      '{mishap}{again}. {thanks}',
      '{mishap}. {lovely}',
      '{lovely}, {another} {nuisance}',
      '{adore} {suffering}',
      '{adore} it when {mishap}',
    ],
    ...COMPLAINT,
  },
  {
    count: 2600,
    patterns: [
      '{thanks} for {helping}',
      '{thanks} for {help}',
      '{praise} {helping}',
      '{lovely}, {another} {treat}',
      '{adore} {enjoying}',
    ],
    ...PRAISE,
  },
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
  { count: 1700, patterns: ['{fact}', '{fact}', '{fact}', '{please} {kindAct}', '{enquiry}?'], ...PLAIN },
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
const ROWS_FOR_EACH_EMOTION = 700;
const POLITE_ROWS = 2500;
const POLITE_FRAMES = [
  '{opening}_ {thanks}{ending}',
  '{opening}{thanks}, _',
  '{opening}{lovely}. _',
  '{opening}_ {please} help',
];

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
  return Array.from({ length: ROWS_FOR_EACH_EMOTION }, () => {
    const face = random.pick(faces);
    const other = random.pick(faces.filter((candidate) => candidate !== face));
    const pattern = random.pick([
      face,
      `${face} ${other}`,
      `{remark} ${face}`,
      `{remark} ${face}`,
      `{remark} ${face}${face}`,
    ]);
    return { text: expand(pattern, random), ...servedLabels({ ...NO_EMOTION, [emotion]: 0.95 }, valence) };
  });
}

/** A real complaint stays one when thanks or a please is added. */
function politeRows(complaints: { text: string }[], random: Random): Row[] {
  const short = complaints.filter(({ text }) => text.length < 100 && !text.includes('{'));
  return random
    .shuffled(short)
    .slice(0, POLITE_ROWS)
    .map(({ text }) => ({
      text: expand(random.pick(POLITE_FRAMES), random).replace('_', () => text.replace(/^@\w+ /, '')),
      ...servedLabels({ joy: 0.03, neutral: 0.03 }, -0.5),
    }));
}

/** Invented posts that teach negation, sarcastic thanks, polite complaints, plain facts and emoji. */
export function generatedTask(seed: number, complaints: { text: string }[]): Task {
  const random = new Random(seed);
  const emotions = Object.keys(EMOJI) as BasicEmotion[];
  return {
    rows: [
      ...KINDS.flatMap((kind) => sentenceRows(kind, random)),
      ...politeRows(complaints, random),
      ...emotions.flatMap((emotion) => emojiRows(emotion, random)),
    ],
  };
}
