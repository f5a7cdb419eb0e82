import { z } from 'zod';

/** `dmy` reads 01/02/03 as 1 February 2003, `mdy` as 2 January 2003 and `ymd` as 3 February 2001. */
export const DATE_ORDERS = ['dmy', 'mdy', 'ymd'] as const;

const count = z.int().nonnegative();
const name = z.string().min(1).max(500);

/** The answer to `POST /api/v1/posts`. */
export const intakeResultSchema = z.object({
  accepted: count.describe('Posts and deletes that are now durable'),
  rejected: z.array(z.object({ index: count.describe("The record's place in the body, from 0"), reason: z.string() })),
});

/** How to read a file. Each is found without help unless the file is ambiguous. */
export const readOptionsSchema = z.object({
  text: name.optional().describe('The column that holds the text'),
  id: name.optional().describe("The column that holds the post's id"),
  time: name.optional().describe('The column that holds the time of posting'),
  author: name.optional().describe('The column that holds the author'),
  source: name.optional().describe('The source of rows that name none'),
  timezone: name.optional().describe('The zone of times that give none; UTC by default'),
  dateOrder: z.enum(DATE_ORDERS).optional(),
  sheet: name.optional().describe("A workbook's sheet"),
  encoding: name.optional().describe('Of text that is not Unicode, such as windows-1250'),
});

/** The query of `POST /api/v1/imports` and `POST /api/v1/imports/preview`, whose body is the file itself. */
export const uploadQuerySchema = readOptionsSchema.extend({ name: name.default('upload').describe("The file's name") });

export const rejectionSchema = z.object({
  line: count.describe("From 1; a workbook's row"),
  file: z.string().optional().describe('The file within a folder'),
  reason: z.string(),
});

export const importPreviewSchema = z.object({
  format: z.string().describe('Such as CSV, xlsx or JSON Lines'),
  columns: z.array(z.string()),
  found: z
    .object({ text: z.string(), title: z.string(), id: z.string(), time: z.string(), author: z.string() })
    .partial()
    .describe("The column of each part of a post; empty for X's and Reddit's own records"),
  rows: z.array(z.array(z.string())).describe('The first rows as they are in the file, in the order of `columns`'),
  posts: z
    .array(z.object({ id: z.string(), author: z.string().optional(), createdAt: z.string(), text: z.string() }))
    .describe('The first posts as they would be stored'),
  rejections: z.array(rejectionSchema).describe('The first rows that would be rejected'),
  timezone: z.string().nullable().describe('The zone used for times that give none; null if there were none'),
  encoding: z.string().nullable().describe('The encoding that was guessed for text that is not Unicode'),
  problem: z
    .object({ message: z.string(), option: readOptionsSchema.keyof() })
    .nullable()
    .describe('What is ambiguous, and the option that has to settle it before the import can start'),
});

/** What the reader of a file has counted. `read` is the sum of the posts and the other three counts. */
export const importTallySchema = z.object({
  read: count,
  rejected: count,
  skipped: count.describe("Records that hold no post, such as Reddit's removed comments"),
  deleted: count.describe('Records that delete a post'),
  rejections: z.array(rejectionSchema).max(100).describe('The first hundred; all are kept as dead letters'),
  timezone: importPreviewSchema.shape.timezone,
  encoding: importPreviewSchema.shape.encoding,
});

export const importSummarySchema = importTallySchema.extend({
  id: z.string(),
  name,
  state: z.enum(['unfinished', 'finished', 'undone']).describe('An unfinished import is running or was interrupted'),
  startedAt: z.iso.datetime(),
  new: count,
  alreadyThere: count.describe('Stored before, or repeated within the file'),
});

export const importListSchema = z.object({ imports: z.array(importSummarySchema).describe('Newest first') });

/** The answer to `DELETE /api/v1/imports/{id}`. */
export const undoResultSchema = z.object({ removed: count });

/** Opens an import whose file the client reads itself. */
export const importStartSchema = z.object({
  name,
  signature: name.optional().describe('An unfinished import with the same signature is continued'),
});

/** Rows that the client could not read, to be kept as dead letters. */
export const rejectedRowsSchema = z.array(rejectionSchema.extend({ record: z.string() }));

export type DateOrder = (typeof DATE_ORDERS)[number];
export type IntakeResult = z.infer<typeof intakeResultSchema>;
export type ReadOptions = z.infer<typeof readOptionsSchema>;
export type UploadQuery = z.infer<typeof uploadQuerySchema>;
export type Rejection = z.infer<typeof rejectionSchema>;
export type RejectedRow = z.infer<typeof rejectedRowsSchema>[number];
export type ImportPreview = z.infer<typeof importPreviewSchema>;
export type ImportTally = z.infer<typeof importTallySchema>;
export type ImportSummary = z.infer<typeof importSummarySchema>;
export type ImportList = z.infer<typeof importListSchema>;
export type ImportStart = z.infer<typeof importStartSchema>;
export type UndoResult = z.infer<typeof undoResultSchema>;
