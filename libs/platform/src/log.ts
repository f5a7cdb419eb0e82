import { destination, pino, stdTimeFunctions } from 'pino';

/** JSON lines on standard error, which leaves standard output to results. */
export const log = pino(
  { base: undefined, timestamp: stdTimeFunctions.isoTime, formatters: { level: (level) => ({ level }) } },
  destination({ fd: 2, sync: true }),
);
