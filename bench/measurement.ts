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
