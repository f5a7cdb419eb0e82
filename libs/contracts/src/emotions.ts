export const BASIC_EMOTIONS = ['anger', 'disgust', 'fear', 'joy', 'sadness', 'surprise'] as const;
export const EMOTIONS = [...BASIC_EMOTIONS, 'neutral'] as const;
export const VAD_DIMENSIONS = ['valence', 'arousal', 'dominance'] as const;
export const SCORE_STATUSES = ['scored', 'empty', 'unsupported-language'] as const;

export type BasicEmotion = (typeof BASIC_EMOTIONS)[number];
export type Emotion = (typeof EMOTIONS)[number];
export type VadDimension = (typeof VAD_DIMENSIONS)[number];
export type ScoreStatus = (typeof SCORE_STATUSES)[number];

export function recordOf<Key extends string, Value>(
  keys: readonly Key[],
  valueOf: (key: Key, index: number) => Value,
): Record<Key, Value> {
  const record = {} as Record<Key, Value>;
  keys.forEach((key, index) => (record[key] = valueOf(key, index)));
  return record;
}
