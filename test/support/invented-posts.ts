import { BASIC_EMOTIONS, type Emotion, EMOTIONS, recordOf } from '#contracts/emotions';
import type { ScoredPost } from '#contracts/post';

/** A post as it reaches the writer, for tests that need no model. */
export function scoredPost(id: string, createdAt: string, overrides: Partial<ScoredPost> = {}): ScoredPost {
  const emotion: Emotion = overrides.emotion ?? 'anger';
  return {
    source: 'shop',
    id,
    kind: 'post',
    createdAt: new Date(createdAt).toISOString(),
    receivedAt: '2026-12-23T12:00:00.000Z',
    text: `the kettle of order ${id} died again`,
    status: 'scored',
    emotion,
    emotions: recordOf(EMOTIONS, (name) => (name === emotion ? 0.875 : 0.1)),
    intensity: recordOf(BASIC_EMOTIONS, (name) => (name === emotion ? 0.7 : 0.003)),
    vad: { valence: -0.5, arousal: 0.25, dominance: 0.001 },
    news: null,
    truncated: false,
    model: 'test@0',
    ...overrides,
  };
}
