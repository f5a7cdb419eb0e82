export interface Corpus {
  holds: string;
  terms: string;
  /** Its terms, or one reading of them, allow research or non-commercial use only. */
  researchOnly: boolean;
  citation: string;
}

const NONE_STATED = 'None stated';
const open = (holds: string, terms: string, citation: string): Corpus => ({
  holds,
  terms,
  researchOnly: false,
  citation,
});
const research = (holds: string, terms: string, citation: string): Corpus => ({
  ...open(holds, terms, citation),
  researchOnly: true,
});

/** By folder name. Posts also stay under their authors' and platforms' rights, and "none stated" is no permission. */
export const CORPORA = {
  airline: open('Tweets to US airlines: sentiment', NONE_STATED, 'CrowdFlower 2015, Twitter US Airline Sentiment'),
  'alm-tales': open(
    'Fairy-tale sentences: 5 emotions',
    'Free to use; keep the notice',
    'Alm 2008, Affect in Text and Speech',
  ),
  anew: research(
    'English words: VAD',
    'Released on request; do not redistribute',
    'Bradley & Lang 1999, Affective Norms for English Words',
  ),
  apple: open('Tweets about Apple: sentiment', NONE_STATED, 'CrowdFlower, Apple Twitter Sentiment'),
  brighter: research(
    'Short posts: 5 emotions and their intensity',
    'CC BY 4.0, but the competition rules say research only and do not redistribute',
    'Muhammad et al. 2025, BRIGHTER',
  ),
  'crowdflower-emotion': open('Tweets: 13 emotions', 'Public domain', 'CrowdFlower 2016, Emotion in Text'),
  'electoral-tweets': research(
    'Tweets on the 2012 US election: 19 emotions',
    'Commercial use on request; do not redistribute',
    'Mohammad, Zhu, Kiritchenko & Martin 2015, Sentiment, Emotion, Purpose, and Style in Electoral Tweets',
  ),
  emobank: open('Sentences: VAD', 'CC BY-SA 4.0', 'Buechel & Hahn 2017, EmoBank'),
  'emoji-tweets': open('Tweets by the emoji in them', NONE_STATED, 'ericwang1011 2023, Tweets With Emoji (Kaggle)'),
  'facebook-va': research(
    'Facebook posts: valence and arousal',
    'GPL-3.0; described as for research purposes',
    'Preoţiuc-Pietro et al. 2016, Modelling Valence and Arousal in Facebook Posts',
  ),
  'fakenewsnet-2017': open(
    'Fact-checked news articles',
    'No licence stated; copyright Arizona Board of Regents; cite',
    'Shu et al. 2017, FakeNewsNet',
  ),
  'fakenewsnet-titles': open(
    'Fact-checked headlines',
    'No licence stated; copyright Arizona Board of Regents; cite',
    'Shu et al. 2018, FakeNewsNet',
  ),
  'ferre2016-subset': research(
    'Spanish words: 5 emotions',
    'CC BY-NC 4.0',
    'Ferré et al. 2016, Moved by Words (extract from NoRaRe)',
  ),
  goemotions: open('Reddit comments: 27 emotions', 'CC BY 4.0', 'Demszky et al. 2020, GoEmotions'),
  horne2017: open(
    'Fake, real and satirical news articles',
    'Any use; keep the notice and cite',
    'Horne & Adalı 2017, This Just In',
  ),
  iest2018: open(
    'Tweets with an emotion word masked',
    NONE_STATED,
    'Klinger et al. 2018, IEST: WASSA-2018 Implicit Emotions Shared Task',
  ),
  isear: research(
    'Self-reports: 7 emotions',
    'CC BY-NC-SA 3.0, according to a third party',
    'Scherer & Wallbott 1994, Evidence for Universality and Cultural Variation of Differential Emotion Response Patterning',
  ),
  'perez-rosas2018': open(
    'Fake and legitimate news articles',
    'None stated (GPL, according to a third party); cite',
    'Pérez-Rosas et al. 2018, Automatic Detection of Fake News',
  ),
  pheme: open(
    'Tweets on breaking news: rumour or not',
    'Annotations CC BY 4.0, according to a third party',
    'Zubiaga et al. 2016, PHEME',
  ),
  redondo2007: open('Spanish words: VAD', NONE_STATED, 'Redondo et al. 2007, The Spanish Adaptation of ANEW'),
  sanders: open(
    'Tweets about four technology firms: sentiment',
    'None stated; the author released ids only',
    'Sanders 2011, Twitter Sentiment Corpus',
  ),
  semeval2007: open(
    'Headlines: 6 emotions and valence',
    NONE_STATED,
    'Strapparava & Mihalcea 2007, SemEval-2007 Task 14: Affective Text',
  ),
  'semeval2017-sentiment': open(
    'Tweets: sentiment',
    "Twitter's terms",
    'Rosenthal, Farra & Nakov 2017, SemEval-2017 Task 4',
  ),
  semeval2018: open(
    'Tweets: 11 emotions, intensity, valence',
    'Cite; do not redistribute',
    'Mohammad, Bravo-Marquez, Salameh & Kiritchenko 2018, SemEval-2018 Task 1: Affect in Tweets',
  ),
  sentiment140: open(
    'Tweets: sentiment by emoticon',
    NONE_STATED,
    'Go, Bhayani & Huang 2009, Twitter Sentiment Classification using Distant Supervision',
  ),
  tweeteval: open(
    'Tweets: emotion, emoji, irony, sentiment',
    "Each source's terms; do not redistribute emotion and irony",
    'Barbieri et al. 2020, TweetEval',
  ),
  xed: open('Subtitle lines: 8 emotions', 'CC BY 4.0', 'Öhman et al. 2020, XED'),
} satisfies Record<string, Corpus>;

export type CorpusName = keyof typeof CORPORA;
