import pidusage from 'pidusage';

const MEMORY_SAMPLE_MS = 100;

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
  /** A list holds the same measure at growing sizes. */
  value: number | number[];
  unit: string;
}

export interface Timing {
  posts: number;
  seconds: number;
  cpuSeconds: number;
}

export interface Cost {
  seconds: number;
  peakBytes: number;
}

/** How long `work` takes, and the most memory that the process `pid` was seen to hold meanwhile. */
export async function costOf<Result>(pid: number, work: () => Promise<Result>): Promise<Cost & { result: Result }> {
  const samples = [pidusage(pid)];
  const sampling = setInterval(() => samples.push(pidusage(pid)), MEMORY_SAMPLE_MS);
  const startedAt = performance.now();
  const result = await work().finally(() => clearInterval(sampling));
  const seconds = (performance.now() - startedAt) / 1000;
  const peakBytes = Math.max(...(await Promise.all([...samples, pidusage(pid)])).map(({ memory }) => memory));
  pidusage.clear();
  return { result, seconds, peakBytes };
}

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1]!;
}

/** A rate, its ratio to the peer's, and its cost. */
export function throughput(
  name: string,
  { posts, seconds, cpuSeconds }: Timing,
  peerPostsPerSecond: number,
): Measurement[] {
  return [
    { name, value: posts / seconds, unit: 'posts/s' },
    { name: `${name}, against the peer`, value: posts / seconds / peerPostsPerSecond, unit: 'times' },
    { name: `${name}, CPU`, value: (cpuSeconds / posts) * 1e6, unit: 'µs/post' },
  ];
}
