import { MarkSchedule } from './mark-schedule.js';

function look(schedule, ended, ageMs) {
  const { due, counted } = schedule.plan([{ id: 'a', ended, ageMs, minutes: [60] }]);
  return { recounted: due.length === 1, cleared: counted().length === 1 };
}

it('recounts and clears the mark of a finished write at once', () => {
  expect(look(new MarkSchedule(), true, 0)).toEqual({ recounted: true, cleared: true });
});

it("recounts a dead writer's mark ever more rarely, and clears it only when its insert can no longer land", () => {
  const schedule = new MarkSchedule();
  const looks = [100, 2000, 2500, 3000, 800_000, 899_000, 900_000].map((ageMs) => look(schedule, false, ageMs));
  expect(looks.map(({ recounted }) => recounted)).toEqual([false, true, false, true, true, false, true]);
  expect(looks.map(({ cleared }) => cleared)).toEqual([false, false, false, false, false, false, true]);
});

it('offers a mark again when its recount failed', () => {
  const schedule = new MarkSchedule();
  schedule.plan([{ id: 'a', ended: false, ageMs: 2000, minutes: [60] }]);
  expect(look(schedule, false, 2100).recounted).toBe(true);
});
