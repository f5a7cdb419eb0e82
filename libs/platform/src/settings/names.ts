import distance from 'damerau-levenshtein';

export const PREFIX = 'MOODWIRE_';

/** Variables that commands read beside the settings. */
export const OTHER_VARIABLES = ['CONFIG', 'CORPORA', 'TENSORFLOW', 'TOKEN'].map((name) => PREFIX + name);

const LEAST_SIMILARITY = 0.55;

const wordsOf = (name: string): string[] => name.split(/[_-]|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase());

export const variableOf = (key: string): string => PREFIX + wordsOf(key).join('_').toUpperCase();
export const flagOf = (key: string): string => `--${wordsOf(key).join('-')}`;

/** The known name that was most likely meant, in any spelling: a slip of the keys, or a word too many. */
export function nearestName(given: string, known: string[]): string | undefined {
  const plain = (name: string): string => wordsOf(name.replace(PREFIX, '')).join(' ');
  const ranked = known
    .map((name) => ({ name, ...distance(plain(given), plain(name)) }))
    .sort((a, b) => b.similarity - a.similarity);
  const slip = ranked.find(({ steps, similarity }) => steps <= 2 && similarity >= LEAST_SIMILARITY);
  const shorter = ranked.find(({ name }) => plain(given).startsWith(`${plain(name)} `));
  return (slip ?? shorter ?? ranked.find(({ similarity }) => similarity >= LEAST_SIMILARITY))?.name;
}
