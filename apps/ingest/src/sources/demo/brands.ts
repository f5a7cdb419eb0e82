import type { Emotion } from '#contracts/emotions';

export type Mood = Partial<Record<Emotion, number>>;

/** An invented company. Its lists fill the `{slots}` of the same name in a phrase. */
export interface Brand {
  name: string;
  /** Its share of everyday talk. */
  share: number;
  mood: Mood;
  thing: string[];
  staff: string[];
  fault: string[];
  treat: string[];
  fact: string[];
  yuck: string[];
  risk: string[];
}

const list = (text: string): string[] => text.split(' | ');

export const KETTLEWICK: Brand = {
  name: 'Kettlewick',
  share: 0.24,
  mood: { joy: 30, neutral: 32, anger: 11, sadness: 9, surprise: 8, fear: 5, disgust: 5 },
  thing: list('kettle | toaster | blender | coffee grinder | air fryer'),
  staff: list('support team | repair shop | helpline'),
  fault: list(
    'the lid snapped off again | it died after three weeks | the spare part never came | it leaks everywhere',
  ),
  treat: list('a free replacement | a five year warranty | a handwritten note | next day delivery'),
  fact: list('The 1.7 litre model comes in grey and white | The manual is on their website | The filter lifts out'),
  yuck: list('brown slime under the lid | a stench of burnt plastic | black flakes floating in my tea'),
  risk: list('the plug is sparking | smoke is coming out of the base | the cord gets burning hot'),
};

export const PUFFINAIR: Brand = {
  name: 'PuffinAir',
  share: 0.28,
  mood: { joy: 22, neutral: 30, anger: 18, sadness: 10, surprise: 7, fear: 8, disgust: 5 },
  thing: list('flight | trip | seat | booking | lounge pass'),
  staff: list('cabin crew | gate staff | ground crew | call centre'),
  fault: list('my bag is lost again | we were bumped with no warning | my seat was sold twice | the refund never came'),
  treat: list('a free upgrade | a whole row to myself | a birthday cake | a lounge voucher'),
  fact: list('Boarding starts at gate 14 | The morning service leaves at 7:40 | Check-in opens two hours before'),
  yuck: list('a used tissue in the seat pocket | vomit stains on the seat | mould on my sandwich'),
  risk: list('the engine is making a grinding noise | the turbulence is violent | there is a smell of smoke on board'),
};

export const FERNBANK: Brand = {
  name: 'Fernbank Pay',
  share: 0.18,
  mood: { joy: 20, neutral: 40, anger: 14, sadness: 7, surprise: 7, fear: 9, disgust: 3 },
  thing: list('card | account | savings plan | app'),
  staff: list('support chat | branch staff | fraud team'),
  fault: list(
    'I was charged twice | my card was declined again | the app logged me out mid transfer | the fee doubled',
  ),
  treat: list('a refund within the hour | a better rate | a year with no fees | a cashback bonus'),
  fact: list('Statements go out on the first of the month | Branches open at nine | Transfers take one working day'),
  yuck: list('a sleazy fee hidden in the small print | a cash machine covered in filth | a vile advert aimed at kids'),
  risk: list('there are payments I never made | someone logged in from abroad | my balance suddenly shows zero'),
};

const OATLARK: Brand = {
  name: 'Oatlark',
  share: 0.17,
  mood: { joy: 42, neutral: 28, anger: 6, sadness: 7, surprise: 9, fear: 2, disgust: 6 },
  thing: list('oat latte | granola | cold brew | breakfast box | cinnamon bun'),
  staff: list('baristas | cafe staff | delivery team'),
  fault: list('my order was wrong again | the price went up again | half the box was missing | it arrived cold'),
  treat: list('a free pastry | an extra shot | a birthday drink | a bag of samples'),
  fact: list('The cafe on Mill Street opens at seven | Cartons come in two sizes | The menu changes on Mondays'),
  yuck: list('a hair in my cup | sour lumps in the carton | green mould on the bun'),
  risk: list('the label says nothing about nuts | my throat is starting to swell | there was glass in the jar'),
};

export const GLIMMERFONE: Brand = {
  name: 'Glimmerfone',
  share: 0.13,
  mood: { joy: 32, neutral: 32, anger: 12, sadness: 7, surprise: 11, fear: 3, disgust: 3 },
  thing: list('phone | watch | tablet | headset'),
  staff: list('store staff | repair desk | support line'),
  fault: list('the update wiped my photos | the screen froze again | the battery is dead by noon | it keeps rebooting'),
  treat: list('a free case | a same day repair | a new battery for nothing | an early delivery'),
  fact: list('Version 4.2 is out on Tuesday | It ships with a USB-C cable | The larger model weighs 190 grams'),
  yuck: list("someone else's earwax on it | sticky grime all over the box | a creepy advert on the lock screen"),
  risk: list('the battery is swelling | it gets too hot to hold | the camera turns on by itself'),
};

export const BRANDS = [KETTLEWICK, PUFFINAIR, FERNBANK, OATLARK, GLIMMERFONE];
export const REGIONS = ['north', 'south', 'east', 'west'];
