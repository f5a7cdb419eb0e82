import { execFile } from 'node:child_process';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { existsSync } from 'node:fs';
import { promisify } from 'node:util';
import { packagePath } from '#platform/package-path';

const CHROMIUM = '/usr/lib/chromium';
const SWIFTSHADER = `${CHROMIUM}/vk_swiftshader_icd.json`;

/** Debian's Chromium carries a software card and a Vulkan loader. A Mac uses its own card. */
export const gpuEnvironment = existsSync(SWIFTSHADER)
  ? { VK_ICD_FILENAMES: SWIFTSHADER, LD_LIBRARY_PATH: CHROMIUM }
  : undefined;
/** CI never skips the GPU. */
export const canTestGpu = Boolean(gpuEnvironment ?? process.env.CI) || process.platform === 'darwin';

const OPENINGS = ['', 'Wow,', 'Honestly', '@shop', 'UGH', 'Thanks a lot,', 'Well...'];
const EVENTS = [
  'my bag is lost again and nobody answers the phone',
  'the staff were lovely and the cake was amazing',
  "I'm scared that the heater will catch fire",
  'the train leaves at 9 on Tuesdays',
  'there was a dead fly in the soup',
  'I miss the old shop so much',
  "I can't believe that they won",
];
const ENDINGS = ['', '!!', '😂😂', '#neveragain', 'sooo sad ☹', 'but I love it anyway, and I will be back next week'];

/** Invented posts from one token to past the limit. */
export const POSTS = [
  ...EVENTS.flatMap((event, row) =>
    ENDINGS.map((ending, column) => `${OPENINGS[(row + column) % OPENINGS.length]} ${event} ${ending}`),
  ),
  'ugh',
  '☹',
  '',
  'still waiting '.repeat(400),
].map((text) => ({ text }));

const valuesOf = ({ emotions, intensity, vad }) =>
  [emotions, intensity, vad].flatMap((part) => Object.values(part ?? {}));

export function largestGap(ours, theirs) {
  expect(ours.map((row) => row.length)).toEqual(theirs.map((row) => row.length));
  return Math.max(...ours.flatMap((row, index) => [...row].map((value, at) => Math.abs(value - theirs[index][at]))));
}

export function expectLike(scores, reference) {
  const facts = ({ status, truncated, model }) => ({ status, truncated, model });
  expect(scores.map(facts)).toEqual(reference.map(facts));
  expect(largestGap(scores.map(valuesOf), reference.map(valuesOf))).toBeLessThan(0.03);
}

/** Runs a module against the built code, in a process of its own. Rejects unless it exits with 0. */
export async function runScript(script) {
  const options = { cwd: packagePath(), env: process.env };
  return (await promisify(execFile)(process.execPath, ['--input-type=module', '-e', script], options)).stdout;
}

/** Runs `test` with a list that gains each worker thread, or each child process, as it starts. */
export async function watching(channel, test) {
  const started = [];
  const note = (message) => started.push(message.worker ?? message.process);
  subscribe(channel, note);
  try {
    await test(started);
  } finally {
    unsubscribe(channel, note);
  }
}
