export interface BenchContext {
  /** The folder of public corpora. */
  corpora: string;
  /** Distinct real tweets, none of them tuned to. */
  tweets: string[];
  /** An empty folder that is removed afterwards. */
  scratch: string;
  /** The RoBERTa peer on the same tweets and cores, measured once a run, when first asked. */
  peerPostsPerSecond(): Promise<number>;
}

export interface Measurement {
  name: string;
  value: number;
  unit: string;
}

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1]!;
}

/** A rate, its ratio to the peer's, and its cost. */
export function throughput(
  name: string,
  { posts, seconds, cpuSeconds }: { posts: number; seconds: number; cpuSeconds: number },
  peerPostsPerSecond: number,
): Measurement[] {
  return [
    { name, value: posts / seconds, unit: 'posts/s' },
    { name: `${name}, against the peer`, value: posts / seconds / peerPostsPerSecond, unit: 'times' },
    { name: `${name}, CPU`, value: (cpuSeconds / posts) * 1e6, unit: 'µs/post' },
  ];
}
