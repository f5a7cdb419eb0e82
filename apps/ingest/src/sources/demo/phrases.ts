import type { Emotion } from '#contracts/emotions';

/** A post is one line, sometimes followed by an aside. `{slots}` are filled from the brand. */
export interface Wording {
  lines: string[];
  asides: string[];
}

export const lines = (text: string): string[] => text.trim().split(/\s*\n\s*/);

export const EVERYDAY: Record<Emotion, Wording> = {
  joy: {
    lines: lines(`
      Absolutely love my new {brand} {thing}
      The {staff} at {brand} gave me {treat} and it made my whole day
      So happy I switched to {brand}
      Big thanks to the {brand} {staff}, you were wonderful this {daytime}
      {brand} {thing} appreciation post, because it is just so good
      Got {treat} from {brand} and I can't stop smiling
      My {relative} is delighted with the {brand} {thing}
      {number} months with {brand} and I still enjoy it every single time
      Best {thing} I have had in years. Well done {brand}
      Really glad I gave {brand} another chance, the {staff} were lovely
      Can't wait to show my {relative} the {brand} {thing}, so excited
      {brand} sorted everything in {number} minutes. Brilliant service`),
    asides: ['😊', '😍', '🎉', '❤️', 'Highly recommend!', 'What a great day.', 'Love it!', '🙌'],
  },
  anger: {
    lines: lines(`
      {brand}, {fault}. I am furious
      {number} days of chasing the {brand} {staff} and not one answer. Outrageous
      So sick of {brand}: {fault} and nobody cares
      The {brand} {staff} hung up on me. How dare you
      Worst {thing} ever, {brand}. Give me my money back
      Hey {brand}, {fault} and your {staff} were rude about it
      I hate how {brand} treats its customers
      {number} emails to {brand} and they keep ignoring me. This is infuriating
      Stop lying to me, {brand}. You promised it was fixed and {fault}
      My {relative} is livid with {brand}, and so am I`),
    asides: ['😡', '😤', 'Never again.', 'Unacceptable!', 'What a joke.', 'Do your job!', '🤬'],
  },
  sadness: {
    lines: lines(`
      Really sad that {brand} is dropping my favourite {thing}
      I had such hopes for {brand}, but {fault}. So disappointed
      I miss the old {brand}. It just isn't the same any more
      The {brand} {thing} was a gift from my late {relative} and now it's gone. Heartbroken
      Cried a little this {daytime} because {fault}. Not a good week, {brand}
      Our local {brand} is closing and I'll miss the {staff} so much
      Feeling let down by {brand} after {number} years
      Saved for months for the {brand} {thing} and it only made me miserable`),
    asides: ['😢', '😞', '💔', 'Gutted.', 'Such a shame.', '😭'],
  },
  fear: {
    lines: lines(`
      {brand}, {risk} and I'm really scared
      Is it normal that {risk}? Getting very nervous about my {brand} {thing}
      Worried sick about my {relative}, who says {risk}. {brand} please answer
      Honestly afraid to go near {brand} again, {risk}
      Panicking a bit here, {brand}: {risk}
      That was terrifying. {brand} needs to know that {risk}
      I get so anxious every time I have to rely on {brand}`),
    asides: ['😨', '😰', 'Is this safe?', "I'm shaking.", 'Please help.', '😱'],
  },
  disgust: {
    lines: lines(`
      Found {yuck}. {brand}, that is disgusting
      Ew. {brand} {thing}, complete with {yuck}
      Nearly threw up when I noticed {yuck}. Gross, {brand}
      {brand} should be ashamed: {yuck}. Revolting
      My {relative} showed me {yuck} from {brand} and I feel sick
      Nothing as nasty as {yuck}. Yuck, {brand}`),
    asides: ['🤢', '🤮', 'So gross.', 'Vile.', 'Ugh.'],
  },
  surprise: {
    lines: lines(`
      Wow, {brand} just gave me {treat} out of nowhere
      Wait, what? {brand} has been around for {number} decades?
      I can't believe the {brand} {staff} remembered my name
      Did not expect {treat} from {brand}. I'm stunned
      Whoa, since when does {brand} do a {thing} like this?
      Shocked to learn that my {relative} used to work at {brand}
      OMG {brand} actually answered in {number} minutes?!`),
    asides: ['😮', '😲', 'No way!', 'Who knew?', 'What a surprise!', '🤯'],
  },
  neutral: {
    lines: lines(`
      {fact}, according to {brand}
      Does anyone know if the {brand} {staff} work on Sundays?
      Picking up the {brand} details for my {relative} this {daytime}
      From the {brand} help page: {fact}
      Comparing the {brand} {thing} with two others this week
      {brand} has updated its terms for the {thing}
      I have a call with the {brand} {staff} in {number} minutes
      My {relative} uses {brand}, I use a different one
      Which {brand} {thing} is the current one?
      {brand} publishes its quarterly figures in {number} days
      For those who asked about {brand}: {fact}`),
    asides: ['Details on their site.', 'Will check later.', 'Posting for reference.'],
  },
};

export const FILLERS: Record<string, string[]> = {
  relative: ['mum', 'dad', 'sister', 'brother', 'gran', 'partner', 'neighbour', 'uncle'],
  daytime: ['morning', 'afternoon', 'evening', 'week', 'weekend'],
  number: ['two', 'three', '4', '5', 'six', '8', 'ten'],
};

export const FOREIGN = [
  { lang: 'es', line: 'Llevo toda la mañana esperando una respuesta de {brand} y nadie me dice nada' },
  { lang: 'fr', line: "Quelqu'un sait si {brand} est ouvert le dimanche après-midi ?" },
  { lang: 'de', line: 'Mit {brand} bin ich bisher wirklich sehr zufrieden, gerne wieder' },
  { lang: 'pt', line: 'O atendimento da {brand} foi muito rápido hoje de manhã' },
  { lang: 'ja', line: '{brand}のサポートに問い合わせたけど、まだ返事が来ない' },
];

export const HANDLE_PARTS = {
  first: 'amber brisk cosy dozy eager fuzzy giddy hazy jolly lanky misty nimble plucky quiet rusty sunny'.split(' '),
  second: 'otter wren newt badger heron moth vole finch stoat lark toad hare gecko marten pika tern'.split(' '),
};
