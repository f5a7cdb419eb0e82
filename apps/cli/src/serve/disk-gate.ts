import type { PostEvent } from '#contracts/messages';
import { type Disk, DiskFullError } from '#store/disk';
import type { Topic, Topics } from '#stream/topics';
import { type BatchHandler, type ConsumeOptions, type Stop, Transport } from '#stream/transport';

function takesRoom(topic: Topic, messages: unknown[]): boolean {
  if (topic === 'dead-letters') return messages.length > 0;
  return topic === 'posts' && (messages as PostEvent[]).some(({ type }) => type === 'post');
}

/** Every way in sends through here. While the disk is full it refuses posts, and still lets deletes pass. */
export class DiskGate extends Transport {
  constructor(
    private readonly inner: Transport,
    private readonly disk: Disk,
  ) {
    super();
  }

  send<T extends Topic>(topic: T, messages: Topics[T][]): Promise<void> {
    if (takesRoom(topic, messages) && this.disk.isFull()) return Promise.reject(new DiskFullError());
    return this.inner.send(topic, messages);
  }

  consume<T extends Topic>(topic: T, options: ConsumeOptions, handle: BatchHandler<T>): Promise<Stop> {
    return this.inner.consume(topic, options, handle);
  }

  runOnce(name: string, job: (signal: AbortSignal) => Promise<void>): Promise<Stop> {
    return this.inner.runOnce(name, job);
  }

  settled(signal?: AbortSignal): Promise<void> {
    return this.inner.settled(signal);
  }

  backlog(): Promise<number> {
    return this.inner.backlog();
  }

  forgetRead(): Promise<void> {
    return this.inner.forgetRead();
  }

  close(): Promise<void> {
    return this.inner.close();
  }
}
