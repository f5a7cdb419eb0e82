import type { Mark } from '#store/marks.repository';

/** A write that is younger than this is most likely still under way, and will leave its second mark. */
const FIRST_LOOK_MS = 1500;
/** Longer than any write can take. */
const ABANDONED_MS = 15 * 60_000;

/**
 * Picks the marks to recount. A mark whose write never ended belongs to a dead writer whose insert may still land,
 * so it is recounted at growing intervals until that can no longer happen.
 */
export class MarkSchedule {
  private nextLookAt = new Map<string, number>();

  /** Call `counted` once the due marks have been recounted; it returns those that can be cleared. */
  plan(pending: Mark[]): { due: Mark[]; counted: () => Mark[] } {
    const lookAt = (mark: Mark): number => Math.min(this.nextLookAt.get(mark.id) ?? FIRST_LOOK_MS, ABANDONED_MS);
    const due = pending.filter((mark) => mark.ended || mark.ageMs >= lookAt(mark));
    const counted = (): Mark[] => {
      const open = pending.filter((mark) => !mark.ended);
      this.nextLookAt = new Map(open.map((mark) => [mark.id, due.includes(mark) ? mark.ageMs * 1.5 : lookAt(mark)]));
      return due.filter((mark) => mark.ended || mark.ageMs >= ABANDONED_MS);
    };
    return { due, counted };
  }
}
