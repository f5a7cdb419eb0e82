// Loaded ahead of a command that is being timed, whose parent listens on the fourth descriptor.
import { writeSync } from 'node:fs';

process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())));
