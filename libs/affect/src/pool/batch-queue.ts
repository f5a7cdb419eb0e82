export interface BatchLimits {
  /** Batches under way at once. */
  running: number;
  /** A batch with fewer items is partial. */
  fullSize: number;
  largestSize: number;
}

interface Call<Item, Result> {
  items: readonly Item[];
  results: Result[];
  /** How many items have gone into batches, and how many have come back. */
  taken: number;
  answered: number;
  resolve(results: Result[]): void;
  reject(error: unknown): void;
}

/**
 * Cuts large calls into batches and joins small ones, first come first served. Only one partial batch runs at a time:
 * a lone item starts at once, and those that arrive meanwhile wait for that batch alone, or until they fill one.
 */
export class BatchQueue<Item, Result> {
  private readonly waiting: Call<Item, Result>[] = [];
  private readonly running = new Set<Promise<void>>();
  private waitingItems = 0;
  private isPartialRunning = false;

  constructor(
    readonly limits: BatchLimits,
    private readonly process: (items: Item[]) => Promise<Result[]>,
  ) {}

  run(items: readonly Item[]): Promise<Result[]> {
    if (items.length === 0) return Promise.resolve([]);
    return new Promise((resolve, reject) => {
      this.waiting.push({ items, results: new Array<Result>(items.length), taken: 0, answered: 0, resolve, reject });
      this.waitingItems += items.length;
      this.startBatches();
    });
  }

  /** Resolves when every call has been answered. */
  async drained(): Promise<void> {
    while (this.running.size > 0) await Promise.all(this.running);
  }

  private startBatches(): void {
    const { running, fullSize, largestSize } = this.limits;
    // A backlog makes batches larger, but is still shared among all that may run.
    const size = Math.min(largestSize, Math.max(fullSize, Math.ceil(this.waitingItems / running)));
    while (this.waitingItems > 0 && this.running.size < running) {
      const isPartial = this.waitingItems < fullSize;
      if (isPartial && this.isPartialRunning) return;
      this.isPartialRunning ||= isPartial;
      const batch = this.runBatch(Math.min(size, this.waitingItems)).then(() => {
        if (isPartial) this.isPartialRunning = false;
        this.running.delete(batch);
        this.startBatches();
      });
      this.running.add(batch);
    }
  }

  private async runBatch(size: number): Promise<void> {
    const items: Item[] = [];
    const parts: { call: Call<Item, Result>; start: number; end: number }[] = [];
    this.waitingItems -= size;
    while (items.length < size) {
      const call = this.waiting[0]!;
      const start = call.taken;
      const end = Math.min(call.items.length, start + size - items.length);
      while (call.taken < end) items.push(call.items[call.taken++]!);
      parts.push({ call, start, end });
      if (end === call.items.length) this.waiting.shift();
    }
    try {
      const results = await this.process(items);
      let next = 0;
      for (const { call, start, end } of parts) {
        for (let at = start; at < end; at++) call.results[at] = results[next++]!;
        call.answered += end - start;
        if (call.answered === call.items.length) call.resolve(call.results);
      }
    } catch (error) {
      for (const { call } of parts) call.reject(error);
    }
  }
}
