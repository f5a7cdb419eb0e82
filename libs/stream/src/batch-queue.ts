import { BackloggedError, type ConsumeOptions } from './transport.js';

interface Delivery<Message> {
  messages: Message[];
  queuedAt: number;
  resolve: () => void;
  reject: (error: unknown) => void;
}

interface Consumer<Message> extends ConsumeOptions {
  handle: (batch: Message[]) => Promise<void>;
}

/** A bounded queue that joins sends into batches and answers each sender when its messages have been handled. */
export class BatchQueue<Message> {
  /** Messages that wait or are being handled. */
  size = 0;
  private readonly waiting: Delivery<Message>[] = [];
  private readonly unfinished = new Set<Promise<unknown>>();
  private consumer?: Consumer<Message>;
  private waitingCount = 0;
  private messagesInHand = 0;
  private timer?: NodeJS.Timeout;
  private closed = false;

  constructor(private readonly capacity: number) {}

  async push(messages: Message[]): Promise<void> {
    if (this.closed) throw new Error('the server is shutting down');
    if (this.size >= this.capacity) throw new BackloggedError(`${this.size} records are waiting already`);
    const { promise: handled, resolve, reject } = Promise.withResolvers<void>();
    this.waiting.push({ messages, queuedAt: performance.now(), resolve, reject });
    this.waitingCount += messages.length;
    this.size += messages.length;
    this.unfinished.add(handled);
    this.dispatch();
    try {
      await handled;
    } finally {
      this.size -= messages.length;
      this.unfinished.delete(handled);
    }
  }

  attach(consumer: Consumer<Message>): void {
    this.consumer = consumer;
    this.dispatch();
  }

  async settled(): Promise<void> {
    await Promise.allSettled(this.unfinished);
  }

  /** Refuses further sends and finishes those that it took. */
  async close(): Promise<void> {
    this.closed = true;
    if (this.consumer) this.dispatch();
    else for (const { reject } of this.waiting.splice(0)) reject(new Error('the server is shutting down'));
    await this.settled();
  }

  private dispatch(): void {
    clearTimeout(this.timer);
    const { consumer } = this;
    while (consumer && this.waiting[0] && this.messagesInHand <= (consumer.concurrency - 1) * consumer.maxSize) {
      const remainingMs = this.waiting[0].queuedAt + consumer.maxAgeMs - performance.now();
      if (remainingMs > 0 && this.waitingCount < consumer.maxSize && !this.closed) {
        this.timer = setTimeout(() => this.dispatch(), remainingMs);
        return;
      }
      void this.deliver(this.take(consumer.maxSize), consumer);
    }
  }

  private take(maxSize: number): Delivery<Message>[] {
    let size = 0;
    const overflow = this.waiting.findIndex(({ messages }) => (size += messages.length) > maxSize);
    return this.waiting.splice(0, overflow < 0 ? this.waiting.length : Math.max(overflow, 1));
  }

  private async deliver(deliveries: Delivery<Message>[], consumer: Consumer<Message>): Promise<void> {
    const { handle, maxSize, concurrency } = consumer;
    const messages = deliveries.flatMap((delivery) => delivery.messages);
    this.waitingCount -= messages.length;
    // A send larger than a batch is handled in pieces, and takes all the room so that nothing overtakes them.
    const room = messages.length > maxSize ? concurrency * maxSize : messages.length;
    this.messagesInHand += room;
    try {
      for (let start = 0; start < messages.length; start += maxSize)
        await handle(messages.slice(start, start + maxSize));
      for (const { resolve } of deliveries) resolve();
    } catch (error) {
      for (const { reject } of deliveries) reject(error);
    }
    this.messagesInHand -= room;
    this.dispatch();
  }
}
