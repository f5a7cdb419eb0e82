import { UserError } from '#platform/user-error';

/** One line, row or JSON value. A page of 500 tweets with its expansions takes about two million. */
export const MAX_RECORD_CHARS = 8_000_000;
/** A post's text, title and fields together. */
export const MAX_POST_CHARS = 200_000;
/** An id, source, author or link. */
export const MAX_NAME_CHARS = 2_000;
/** A post's links, and its hashtags. */
export const MAX_LISTED = 100;
export const MAX_REQUEST_BYTES = 16_000_000;
/** An uploaded file, both as it is sent and once it is decompressed. */
export const MAX_UPLOAD_BYTES = 1_000_000_000;
/** A workbook is read whole, so it is held to less than the formats that stream. */
export const MAX_WORKBOOK_BYTES = 250_000_000;

export class TooLargeError extends UserError {}

export const inDigits = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');
export const inMegabytes = (bytes: number): string => `${inDigits(bytes / 1e6)} MB`;

export const RECORD_TOO_LONG = `the record is longer than ${inDigits(MAX_RECORD_CHARS)} characters`;

export function tooLarge(maxBytes: number): TooLargeError {
  return new TooLargeError(`the content is larger than the limit of ${inMegabytes(maxBytes)}`);
}
