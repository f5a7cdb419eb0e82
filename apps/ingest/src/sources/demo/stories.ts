import type { Emotion } from '#contracts/emotions';
import { type Brand, FERNBANK, GLIMMERFONE, KETTLEWICK, type Mood, PUFFINAIR } from './brands.js';
import { lines } from './phrases.js';

/** A post that a story's reposts and replies point to. With a title it is a news item. */
export interface Seed {
  afterMinutes: number;
  author: string;
  title?: string;
  text: string;
}

/** A burst of talk about one brand, which comes back at a fixed interval. */
export interface Story {
  name: string;
  brand: Brand;
  hashtag: string;
  /** Where most of its posts come from. */
  region: string;
  /** When its regular runs begin, counted from the demo's first start. */
  startMinutes: number;
  everyMinutes: number;
  /** One run before those. A history full of storms would teach the detector that they are usual. */
  earlierMinutes?: number;
  peakAfterMinutes: number;
  /** Its volume at the peak, as a multiple of all everyday talk. */
  peak: number;
  repostShare: number;
  mood: Mood;
  lines: Partial<Record<Emotion, string[]>>;
  seeds: Seed[];
}

export const STORIES: Story[] = [
  {
    name: 'grounded',
    brand: PUFFINAIR,
    hashtag: 'PuffinAirFail',
    region: 'north',
    startMinutes: -46,
    everyMinutes: 290,
    earlierMinutes: -1010,
    peakAfterMinutes: 7,
    peak: 2.8,
    repostShare: 0.15,
    mood: { anger: 60, sadness: 16, disgust: 7, fear: 7, neutral: 10 },
    lines: {
      anger: lines(`
        {brand} cancelled my flight and left us in the terminal for {number} hours. I am furious
        Flight cancelled, no hotel, no refund, no staff. {brand} you are a disgrace
        {number} hours on hold with {brand} about a cancelled flight and they hung up. Outrageous
        {brand} cancelled everything and the gate staff just walked off. So angry
        Stop blaming the computers, {brand}, and rebook us. This is pathetic
        Cancelled by text while standing at the gate. I hate this airline. {brand}
        {brand} offered a stupid snack voucher for a cancelled flight. What an insult
        Stranded with my {relative} and {brand} keeps lying about the rebooking. Livid`),
      sadness: lines(`
        Going to miss my {relative}'s wedding because {brand} cancelled. Heartbroken
        Sitting on the terminal floor crying. {brand} cancelled my only flight home
        Our first holiday in {number} years, cancelled by {brand}. So sad`),
      disgust: lines(`
        The toilets in the terminal are overflowing and {brand} expects us to sleep here. Disgusting
        {brand} handed stranded passengers rancid sandwiches. Gross`),
      fear: lines(`
        My {relative} is stranded without medication after the {brand} cancellation and I'm terrified
        Alone in the terminal overnight thanks to {brand} and honestly scared`),
      neutral: lines(`
        The board shows {number} more {brand} departures as cancelled
        The {brand} rebooking desk is next to gate 9`),
    },
    seeds: [
      {
        afterMinutes: 0,
        author: 'demo_gate_watcher',
        text: 'Every PuffinAir flight out of Northport just got cancelled and the staff are hiding from us. Furious.',
      },
      {
        afterMinutes: 6,
        author: 'demo_daily_ledger',
        title: 'PuffinAir cancels 40 flights after booking system fails',
        text: 'The airline said that a fault in its booking system stopped departures at Northport. Passengers can rebook or claim a refund, a spokesperson said.',
      },
    ],
  },
  {
    name: 'bank-run',
    brand: FERNBANK,
    hashtag: 'FernbankFreeze',
    region: 'east',
    startMinutes: -19,
    everyMinutes: 430,
    peakAfterMinutes: 6,
    peak: 1,
    repostShare: 0.4,
    mood: { fear: 52, surprise: 20, anger: 12, neutral: 16 },
    lines: {
      fear: lines(`
        Heard {brand} is freezing all accounts tonight. I'm terrified, my savings are in there
        Is the {brand} freeze real? Panicking, my rent is due in {number} days
        My {relative} says {brand} is collapsing and I'm so scared
        Really worried about this {brand} rumour. Moving my savings before the freeze
        Can't sleep, afraid {brand} will be gone by morning`),
      surprise: lines(`
        Wait, {brand} is freezing accounts?! Is this real?
        Wow, did not see the {brand} collapse story coming. Shocked`),
      anger: lines(`
        If {brand} freezes my savings I will sue those crooks
        Whoever made up the {brand} freeze is a liar and it makes me furious`),
      neutral: lines(`
        Just made a transfer with {brand} and it went through as usual
        The only source for the {brand} freeze story is one anonymous screenshot`),
    },
    seeds: [
      {
        afterMinutes: 0,
        author: 'demo_truth_siren',
        title: 'SHOCKING: Fernbank Pay to FREEZE every account at midnight, insider warns',
        text: "They don't want you to know! A secret memo proves your savings will vanish. Get your money out NOW and share this before it is deleted!",
      },
      {
        afterMinutes: 2,
        author: 'demo_cousin_knows',
        text: "My cousin works at Fernbank Pay and says the freeze is real. I'm scared, tell everyone you know.",
      },
      {
        afterMinutes: 4,
        author: 'demo_viral_wire',
        title: 'Panic as Fernbank Pay bosses "flee the country" with your savings',
        text: 'Terrified customers face total ruin, unnamed sources claim. You will not believe what the bank is hiding.',
      },
      {
        afterMinutes: 12,
        author: 'demo_daily_ledger',
        title: 'Regulator says Fernbank Pay is operating normally',
        text: 'The banking regulator said that no accounts are being frozen and that a memo shared online is not authentic. Payments were processed as usual.',
      },
    ],
  },
  {
    name: 'launch',
    brand: GLIMMERFONE,
    hashtag: 'GlimmerFold',
    region: 'west',
    startMinutes: -135,
    everyMinutes: 370,
    peakAfterMinutes: 10,
    peak: 1.1,
    repostShare: 0.2,
    mood: { joy: 62, surprise: 24, neutral: 10, sadness: 4 },
    lines: {
      joy: lines(`
        The new {brand} Fold is gorgeous, I love it
        Just ordered the {brand} Fold and I am so excited
        {number} days of battery on the {brand} Fold. Amazing, so happy
        What a fantastic launch, congratulations {brand}`),
      surprise: lines(`
        Whoa, the {brand} Fold costs less than the old one?!
        Wow, I did not expect {brand} to reveal a folding phone today`),
      neutral: lines('The {brand} Fold ships in {number} weeks, in three colours'),
      sadness: lines('The {brand} Fold sold out before I got one. So sad'),
    },
    seeds: [
      {
        afterMinutes: 0,
        author: 'demo_gadget_desk',
        title: 'Glimmerfone announces a folding phone',
        text: 'The Fold has a seven-inch screen and goes on sale this month, the company said at its annual event.',
      },
    ],
  },
  {
    name: 'bricked',
    brand: KETTLEWICK,
    hashtag: 'KettleGate',
    region: 'south',
    startMinutes: 3,
    everyMinutes: 230,
    earlierMinutes: -590,
    peakAfterMinutes: 5,
    peak: 1.6,
    repostShare: 0.15,
    mood: { anger: 58, disgust: 14, surprise: 12, sadness: 8, neutral: 8 },
    lines: {
      anger: lines(`
        The {brand} update locked my kettle behind a subscription. I am furious
        Pay monthly to boil water? Get lost, {brand}. Outrageous
        {brand} bricked my kettle with an update and support is ignoring me. So angry
        I paid for this kettle, {brand}. The subscription is theft and I want a refund
        {number} restarts and the stupid kettle still wants a subscription. I hate you, {brand}`),
      disgust: lines(`
        A subscription for a kettle. The greed at {brand} is disgusting
        Sickening cash grab from {brand} with this update. Gross`),
      surprise: lines("Wait, my {brand} kettle needs a subscription now?! I can't believe it"),
      sadness: lines("My {relative} can't make tea since the {brand} update and it breaks my heart"),
      neutral: lines('The {brand} subscription came with firmware 3.1, earlier versions do not have it'),
    },
    seeds: [
      {
        afterMinutes: 0,
        author: 'demo_tea_first',
        text: 'Kettlewick pushed an update overnight and my kettle now demands a subscription to boil. I am livid.',
      },
    ],
  },
];
