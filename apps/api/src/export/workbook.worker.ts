import { parentPort, workerData } from 'node:worker_threads';
import writeWorkbook from 'write-excel-file/node';

export type Cell = string | number | boolean | null;

parentPort!.postMessage(await writeWorkbook(workerData as Cell[][], { stickyRowsCount: 1 }).toBuffer());
