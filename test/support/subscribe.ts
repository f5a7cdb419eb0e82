import { expect } from '@jest/globals';
import { openLive } from './live.js';
import { until } from './until.js';

/** A subscription whose frames a test can wait for. */
export async function subscribe(server, subscription) {
  const frames = [];
  const socket = await openLive(server, subscription, (frame) => frames.push(frame));
  const frameLike = (shape) => until(() => expect(frames).toContainEqual(expect.objectContaining(shape)));
  return { socket, frames, frameLike };
}
