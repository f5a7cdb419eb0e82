/** Token ids of many posts in two arrays, which cross between threads cheaply. */
export interface Sequences {
  ids: Int32Array;
  /** Sequence `i` is `ids` from `starts[i]` to `starts[i + 1]`. */
  starts: Int32Array;
}

export interface Batch {
  /** The places of its sequences, longest first. */
  members: number[];
  /** The length of the longest. */
  steps: number;
}

export function packSequences(lists: readonly (readonly number[])[]): Sequences {
  const starts = new Int32Array(lists.length + 1);
  lists.forEach((list, index) => (starts[index + 1] = starts[index]! + list.length));
  const ids = new Int32Array(starts[lists.length]!);
  lists.forEach((list, index) => ids.set(list, starts[index]));
  return { ids, starts };
}

export const countOf = ({ starts }: Sequences): number => starts.length - 1;

/**
 * Groups sequences of like length and leaves out empty ones. A batch closes at `posts` members, at `tokens` places
 * (though it always takes one member), or where one more member would bring its padding above `padding` places.
 */
export function batchesByLength(
  { starts }: Sequences,
  { posts, tokens = Infinity, padding = Infinity }: { posts: number; tokens?: number; padding?: number },
): Batch[] {
  const byLength: number[][] = [];
  for (let index = 0; index < starts.length - 1; index++) {
    (byLength[starts[index + 1]! - starts[index]!] ??= []).push(index);
  }
  const batches: Batch[] = [];
  let batch: Batch | undefined;
  let padded = 0;
  for (let length = byLength.length - 1; length > 0; length--) {
    for (const index of byLength[length] ?? []) {
      padded += (batch?.steps ?? length) - length;
      const size = (batch?.members.length ?? 0) + 1;
      if (!batch || size > posts || size * batch.steps > tokens || padded > padding) {
        batches.push((batch = { members: [], steps: length }));
        padded = 0;
      }
      batch.members.push(index);
    }
  }
  return batches;
}

/** A batch's ids as [steps, width]. Padding (id 0) comes first, so all its sequences end on the last step. */
export function timeMajor(
  { ids, starts }: Sequences,
  { members, steps }: Batch,
  { reversed = false, width = members.length } = {},
): Int32Array {
  const laidOut = new Int32Array(steps * width);
  members.forEach((member, column) => {
    const start = starts[member]!;
    const length = starts[member + 1]! - start;
    for (let token = 0, at = (steps - length) * width + column; token < length; token++, at += width) {
      laidOut[at] = ids[start + (reversed ? length - 1 - token : token)]!;
    }
  });
  return laidOut;
}

/** Copies a batch's rows of results to their sequences' places. */
export function scatterRows(rows: Float32Array, { members }: Batch, width: number, target: Float32Array): void {
  members.forEach((member, row) => {
    for (let column = 0; column < width; column++) target[member * width + column] = rows[row * width + column]!;
  });
}
