// kafkajs is no longer maintained. It is loaded only through this file, which adds what it lacks.
import kafkajs from 'kafkajs';
import { decompressFrame as decompressLz4 } from 'lz4-napi';
import { createRequire } from 'node:module';
import { promisify } from 'node:util';
import { zstdDecompress } from 'node:zlib';

export const { AssignerProtocol, ConfigResourceTypes, Kafka, logLevel } = kafkajs;

const require = createRequire(import.meta.url);

// Other people's producers choose the codec. We only read these three, and gzip is built in.
const { CompressionCodecs, CompressionTypes } = kafkajs;
CompressionCodecs[CompressionTypes.Snappy] = require('kafkajs-snappy');
CompressionCodecs[CompressionTypes.LZ4] = () => ({ decompress: decompressLz4 });
CompressionCodecs[CompressionTypes.ZSTD] = () => ({ decompress: promisify(zstdDecompress) });

interface RequestQueue {
  pending: unknown[];
  scheduleCheckPendingRequests(): void;
}

// Left alone, every connection rearms a timer each millisecond for as long as its queue is empty.
const queue = (require('kafkajs/src/network/requestQueue/index.js') as { prototype: RequestQueue }).prototype;
const scheduleCheck = queue.scheduleCheckPendingRequests;
queue.scheduleCheckPendingRequests = function (this: RequestQueue): void {
  if (this.pending.length > 0) scheduleCheck.call(this);
};
