import type { RejectedRow } from '#contracts/intake';
import type { Content } from '../posts/finish-post.js';
import type { JsonObject } from '../json-text.js';

export interface Entry {
  values: JsonObject;
  /** Set where the record is a platform's own, and needs no mapping. Null if it holds no post. */
  content?: Content | null;
}

export interface Place {
  line: number;
  /** The file within a folder. */
  file?: string;
}

export type Row = Entry & Place;

export interface RowBatch {
  rows: Row[];
  rejected: RejectedRow[];
}

/** What the reader of each format gives. */
export interface RowSource {
  format: string;
  /** A table's header. JSON has none: its columns are the keys of its first records. */
  header?: string[];
  batches: AsyncIterableIterator<RowBatch>;
}

const KEPT_RECORD_CHARS = 64_000;

export function placeOf({ line, file }: Place): string {
  return file ? `${file}, line ${line}` : `line ${line}`;
}

/** The record is copied, since a slice would keep alive all that it was cut from. */
export function rejectedRow({ line, file }: Place, reason: string, record: string): RejectedRow {
  return { line, ...(file && { file }), reason, record: structuredClone(record.slice(0, KEPT_RECORD_CHARS)) };
}
