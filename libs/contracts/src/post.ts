import { z } from 'zod';
import { POST_KINDS } from './post-kinds.js';
import { scoreSchema } from './score.js';

/** A post after decoding: what topics carry and the API returns. What users may send is looser; see libs/formats. */
export const postSchema = z.object({
  source: z.string().min(1),
  id: z.string().min(1),
  fingerprint: z.string().optional().describe('Tells apart file rows whose ids are only unique within one file'),
  kind: z.enum(POST_KINDS),
  author: z.string().optional(),
  createdAt: z.iso.datetime().describe('The time that the post is counted at'),
  receivedAt: z.iso.datetime(),
  editedAt: z.iso.datetime().optional().describe('A version replaces the stored one only if this is later'),
  lang: z.string().optional(),
  url: z.string().optional(),
  title: z.string().optional(),
  text: z.string(),
  parentId: z.string().optional(),
  rootId: z.string().optional(),
  links: z.array(z.string()).optional(),
  hashtags: z.array(z.string()).optional(),
  followers: z.int().nonnegative().optional(),
  fields: z.record(z.string(), z.string()).optional(),
});

/** Hashes of what a post has in common with its copies. They depend on nothing but the post. */
const storyKeysSchema = z.object({
  link: z.int().positive().optional(),
  words: z.array(z.uint32()).optional(),
  body: z.array(z.uint32()).optional(),
});

export const scoredPostSchema = postSchema.extend({
  ...scoreSchema.shape,
  storyKeys: storyKeysSchema.optional().describe('Only on the assessed topic'),
});

export type Post = z.infer<typeof postSchema>;
export type StoryKeys = z.infer<typeof storyKeysSchema>;
export type PostKind = Post['kind'];
export type ScoredPost = z.infer<typeof scoredPostSchema>;
