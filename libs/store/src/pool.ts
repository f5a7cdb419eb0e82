/** Lends each of its items to one user at a time, first come first served. */
export class Pool<Item> {
  private readonly waiting: ((item: Item) => void)[] = [];

  constructor(private readonly idle: Item[]) {}

  async lend<Result>(use: (item: Item) => Promise<Result>): Promise<Result> {
    const item = this.idle.pop() ?? (await new Promise<Item>((resolve) => this.waiting.push(resolve)));
    try {
      return await use(item);
    } finally {
      const next = this.waiting.shift();
      if (next) next(item);
      else this.idle.push(item);
    }
  }
}
