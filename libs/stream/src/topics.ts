import type { DeadLetter, PostEvent, ScoredEvent, Update } from '#contracts/messages';

/** A record as somebody else's producer wrote it. */
export interface RawRecord {
  bytes: Uint8Array;
  origin: string;
  position: string;
  /** When it reached the topic, in epoch milliseconds; the same in every replay. */
  timestamp: number;
}

export interface Topics {
  input: RawRecord;
  posts: PostEvent;
  scored: ScoredEvent;
  /** Scored posts with their story keys and, for news, the news score. */
  assessed: ScoredEvent;
  updates: Update;
  'dead-letters': DeadLetter;
}

export type Topic = keyof Topics;
