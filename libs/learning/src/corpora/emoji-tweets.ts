import { readCsv } from './corpus-files.js';

/** The emoji that each file's tweets were searched for, by the file's name. */
export const SEARCHED_EMOJI = {
  clown_face: '🤡',
  enraged_face: '😡',
  eyes: '👀',
  face_holding_back_tears: '🥹',
  face_savoring_food: '😋',
  face_with_steam_from_nose: '😤',
  face_with_tears_of_joy: '😂',
  fearful_face: '😨',
  folded_hands: '🙏',
  ghost: '👻',
  grinning_face_with_sweat: '😅',
  hot_face: '🥵',
  loudly_crying_face: '😭',
  melting_face: '🫠',
  middle_finger: '🖕',
  partying_face: '🥳',
  pile_of_poo: '💩',
  red_heart: '❤',
  rolling_on_the_floor_laughing: '🤣',
  saluting_face: '🫡',
  skull: '💀',
  smiling_face: '☺',
  smiling_face_with_halo: '😇',
  'smiling_face_with_heart-eyes': '😍',
  smiling_face_with_hearts: '🥰',
  smiling_face_with_sunglasses: '😎',
  smiling_face_with_tear: '🥲',
  thinking_face: '🤔',
  thumbs_up: '👍',
  white_heart: '🤍',
  winking_face: '😉',
} as const;
export type EmojiName = keyof typeof SEARCHED_EMOJI;

/** One file's 20,000 tweets, with their emoji still in them. Some tweets repeat, within a file and across files. */
export function loadEmojiTweets(folder: string, name: EmojiName): { text: string }[] {
  return readCsv<'Text'>(folder, `emoji-tweets/${name}.csv`).map((row) => ({ text: row.Text }));
}
