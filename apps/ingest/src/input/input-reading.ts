import type { DecodeContext } from '#formats/posts/finish-post';
import type { Settings } from '#platform/settings/settings';

export type InputSettings = Pick<Settings, 'inputSource' | 'inputText' | 'inputId' | 'inputTime' | 'inputAuthor'>;
export type Reading = Pick<DecodeContext, 'source' | 'mapping'>;

/** How the operator wants the input topic to be read. */
export function inputReading({ inputSource, inputText, inputId, inputTime, inputAuthor }: InputSettings): Reading {
  return { source: inputSource, mapping: { text: inputText, id: inputId, time: inputTime, author: inputAuthor } };
}
