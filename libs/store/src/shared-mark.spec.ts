import { jest } from '@jest/globals';
import { SharedMark } from './shared-mark.js';

let steps;
let mark;
const write = (minutes, work) => (cover) =>
  cover(minutes).then(typeof work === 'string' ? () => steps.push(work) : work);

beforeEach(() => {
  jest.useFakeTimers();
  steps = [];
  mark = new SharedMark({
    begin: async (_, minutes) => void steps.push(`begin ${minutes}`),
    end: async (_, minutes) => void steps.push(`end ${minutes}`),
  });
});
afterEach(() => jest.useRealTimers());

it('names each minute before the first write to it, and ends after a lull', async () => {
  await mark.around(write([60], 'a'));
  await mark.around(write([60], 'b'));
  await mark.around(write([60, 120], 'c'));
  await jest.runAllTimersAsync();
  expect(steps).toEqual(['begin 60', 'a', 'b', 'begin 60,120', 'c', 'end 60,120']);
  expect(mark.isOpen).toBe(false);
});

it('ends although writes keep coming', async () => {
  for (let writes = 0; mark.isOpen && writes < 100; writes++) {
    await mark.around(write([60], 'a'));
    await jest.advanceTimersByTimeAsync(50);
  }
  expect(mark.isOpen).toBe(false);
  await jest.runAllTimersAsync();
  expect(steps.filter((step) => step !== 'a')).toEqual(['begin 60', 'end 60']);
});

it('does not end before its last write has', async () => {
  let finish;
  const slow = mark.around(write([60], () => new Promise((resolve) => (finish = resolve))));
  await mark.around(write([60], 'quick'));
  await mark.close();
  expect(steps).toEqual(['begin 60', 'quick']);
  finish();
  await slow;
  expect(steps).toEqual(['begin 60', 'quick', 'end 60']);
});

it('stays unended once a write has failed, since that write may still land', async () => {
  await mark.around(write([60], 'a'));
  await expect(mark.around(write([60], () => Promise.reject(new Error('cut off'))))).rejects.toThrow('cut off');
  expect(mark.isOpen).toBe(false);
  await mark.close();
  expect(steps).toEqual(['begin 60', 'a']);
});

it('does not write when its mark could not be stored', async () => {
  const unstored = new SharedMark({ begin: () => Promise.reject(new Error('away')) });
  await expect(unstored.around(write([60], 'a'))).rejects.toThrow('away');
  expect(steps).toEqual([]);
});

it('stores nothing for writes that touch nothing', async () => {
  await mark.around(write([], 'a'));
  await mark.close();
  expect(steps).toEqual(['a']);
});
