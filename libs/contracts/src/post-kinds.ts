// Apart from the schemas, so that a command can have them without loading zod.

export const POST_KINDS = ['post', 'reply', 'repost', 'quote', 'news'] as const;
