import { destination, pino, stdTimeFunctions } from 'pino';

/** JSON lines on standard error, which leaves standard output to results. */
export const log = pino(
  { base: undefined, timestamp: stdTimeFunctions.isoTime, formatters: { level: (level) => ({ level }) } },
  // A log on a full disk must not end the server; its lines are written once there is room.
  destination({ fd: 2, sync: true }).on('error', () => undefined),
);
