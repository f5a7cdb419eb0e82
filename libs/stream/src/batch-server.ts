import { applyDecorators, type RpcExceptionFilter, UseFilters } from '@nestjs/common';
import { type CustomTransportStrategy, EventPattern, type MessageHandler, Server } from '@nestjs/microservices';
import { Counter, Histogram } from 'prom-client';
import { lastValueFrom, throwError } from 'rxjs';
import { registry } from '#platform/metrics';
import type { Topic, Topics } from './topics.js';
import type { ConsumeOptions, Stop, Transport } from './transport.js';

/** Upstream first: a stage that is finishing its last batch still needs the stages after it. */
const SHUTDOWN_ORDER: Topic[] = ['input', 'posts', 'scored', 'assessed', 'dead-letters', 'updates'];

const byTopic = { labelNames: ['topic'], registers: [registry] };
const handled = new Counter({ name: 'moodwire_messages_total', help: 'Messages handled', ...byTopic });
const failures = new Counter({ name: 'moodwire_batch_failures_total', help: 'Batches that failed', ...byTopic });
const batchSizes = new Histogram({
  name: 'moodwire_batch_size',
  help: 'Messages in a batch',
  buckets: [1, 10, 50, 250, 1000, 5000],
  ...byTopic,
});
const batchSeconds = new Histogram({ name: 'moodwire_batch_seconds', help: 'Time to handle a batch', ...byTopic });

/** Nest would replace the error with an anonymous one; the transport and the sender need the real cause. */
const keepError: RpcExceptionFilter = { catch: (error: unknown) => throwError(() => error) };

/** Marks a controller's method as the handler of whole batches from `topic`. */
export function OnBatch(topic: Topic, options: ConsumeOptions): MethodDecorator {
  return applyDecorators(EventPattern(topic, options) as MethodDecorator, UseFilters(keepError));
}

/** For a handler with several batches in hand: a small one is ready before a large one, but must not overtake it. */
export function relay<T extends Topic>(transport: Transport, topic: T): (batch: Promise<Topics[T][]>) => Promise<void> {
  let lastHandOver: Promise<unknown> = Promise.resolve();
  return async (batch) => {
    const handOver = Promise.allSettled([batch, lastHandOver]).then(([ready]) => {
      if (ready.status === 'rejected') throw ready.reason;
      return { sent: transport.send(topic, ready.value) };
    });
    lastHandOver = handOver.catch(() => undefined).then(() => undefined);
    const { sent } = await handOver;
    await sent;
  };
}

/** The Nest transport strategy: it hands each `@OnBatch` method its topic, on whichever transport is in use. */
export class BatchServer extends Server implements CustomTransportStrategy {
  override readonly propagatesEventHandlerErrors = true;
  private stops: Stop[] = [];

  constructor(private readonly transport: Transport) {
    super();
  }

  listen(callback: (error?: unknown) => void): void {
    const subscriptions = SHUTDOWN_ORDER.flatMap((topic) => {
      const handler = this.messageHandlers.get(topic);
      if (!handler) return [];
      const options = handler.extras as ConsumeOptions;
      return this.transport.consume(topic, options, (batch) => this.handleBatch(topic, handler, batch));
    });
    Promise.all(subscriptions).then((stops) => {
      this.stops = stops;
      callback();
    }, callback);
  }

  async close(): Promise<void> {
    for (const stop of this.stops.splice(0)) await stop();
  }

  on(): never {
    throw new Error('The batch transport has no events of its own');
  }

  unwrap<T>(): T {
    return this.transport as T;
  }

  private async handleBatch(topic: Topic, handler: MessageHandler, batch: unknown[]): Promise<void> {
    const stopTimer = batchSeconds.startTimer({ topic });
    try {
      await lastValueFrom(this.transformToObservable(await handler(batch)), { defaultValue: undefined });
    } catch (error) {
      failures.inc({ topic });
      throw error;
    }
    stopTimer();
    handled.inc({ topic }, batch.length);
    batchSizes.observe({ topic }, batch.length);
  }
}
