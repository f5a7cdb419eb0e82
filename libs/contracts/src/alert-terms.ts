import { BASIC_EMOTIONS } from './emotions.js';

// Apart from the schemas, so that the browser can have them without zod.

export const MEASURES = ['posts', ...BASIC_EMOTIONS] as const;
export const THRESHOLD_MINUTES = [5, 15, 60, 360] as const;
/** Stands in for a monitor's id while there are no monitors, and all posts are watched. */
export const ALL_POSTS_ID = 'all';
