import { readCsv, readTsv } from './corpus-files.js';

/** Spanish words with valence, arousal and dominance, 1..9. */
export function loadSpanishVad(folder: string): Map<string, number[]> {
  const rows = readCsv<'S-Word' | `${'Val' | 'Aro' | 'Dom'}-Mn-All`>(folder, 'redondo2007/Redondo(2007).csv', 'latin1');
  return new Map(
    rows.map((row) => [row['S-Word'], [row['Val-Mn-All'], row['Aro-Mn-All'], row['Dom-Mn-All']].map(Number)]),
  );
}

/** Spanish words with joy, anger, sadness, fear and disgust, 1..5. */
export function loadSpanishEmotions(folder: string): Map<string, number[]> {
  const [, ...rows] = readTsv(folder, 'ferre2016-subset/Ferre-2017-DiscreteEmotions.tsv');
  return new Map(rows.map(([, , word = '', , ...means]) => [word, means.slice(0, 5).map(Number)]));
}

/** ANEW's English words with valence, arousal and dominance, 1..9. */
export function loadEnglishVad(folder: string): Map<string, number[]> {
  const rows = readCsv<'description-word' | `${'valence' | 'arousal' | 'dominance'}-mean`>(folder, 'anew/anew.csv');
  return new Map(
    rows.map((row) => [
      row['description-word'],
      [row['valence-mean'], row['arousal-mean'], row['dominance-mean']].map(Number),
    ]),
  );
}
