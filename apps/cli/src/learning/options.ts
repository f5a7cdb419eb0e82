import { InvalidArgumentError, Option } from 'commander';

export const say = (message: string): void => console.error(message);

export function numberBetween(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = text.trim() === '' ? NaN : Number(text);
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`It must be a number from ${least} to ${most}.`);
  };
}

export function wholeBetween(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text)) return numberBetween(least, most)(text);
    throw new InvalidArgumentError('It must be a whole number.');
  };
}

export function someOf(choices: readonly string[]): (text: string) => string[] {
  return (text) => {
    const names = text.split(',').map((name) => name.trim());
    if (names.every((name) => choices.includes(name))) return names;
    throw new InvalidArgumentError(`Choose from ${choices.join(', ')}.`);
  };
}

export function corporaOption(): Option {
  return new Option('--corpora <dir>', 'the folder of the corpora')
    .env('MOODWIRE_CORPORA')
    .default('.moodwire/corpora');
}

export function sheetOption(): Option {
  return new Option('--sheet <name>', "a workbook's sheet");
}
