import { z } from 'zod';
import { listOf } from './value-types.js';

const tokens = listOf(
  z.string().regex(/^[!-~]{16,}$/, 'a token needs 16 or more ASCII characters; `openssl rand -hex 24` makes one'),
).default([]);

const hostName = z
  .string()
  .toLowerCase()
  .regex(/^[\w.-]+(:\d+)?$/, 'expected a name such as moodwire.example.com, with no scheme or path');

export const accessSettings = {
  host: z.string().min(1).default('127.0.0.1'),
  port: z.coerce.number().int().min(0).max(65_535).default(4100),
  allowedHosts: listOf(hostName).default([]),
  viewerTokens: tokens,
  analystTokens: tokens,
  producerTokens: tokens,
};
