import type { PostIdentity } from './identity.js';
import type { Incident } from './incidents.js';
import type { Post, ScoredPost } from './post.js';

/** A new post, an edit or a repeat: the writer tells which. */
export interface PostArrived<P extends Post = Post> {
  type: 'post';
  post: P;
  importId?: string;
  /** A stored post, sent round again for a new score. It replaces that very version, and nothing else. */
  rescore?: true;
}

export interface PostDeleted extends PostIdentity {
  type: 'delete';
  receivedAt: string;
}

/** A suspended account's posts are hidden until it is active again; a deleted account's are removed. */
export interface AccountChanged {
  type: 'account';
  source: string;
  author: string;
  state: 'active' | 'suspended' | 'deleted';
  changedAt: string;
}

export type PostEvent = PostArrived | PostDeleted | AccountChanged;
export type ScoredEvent = PostArrived<ScoredPost> | PostDeleted | AccountChanged;

export interface DeadLetter {
  /** Where the record came from, such as a topic and partition, a source or a file's name. */
  origin: string;
  /** Its place there. The same origin and position are the same dead letter, however often they are replayed. */
  position: string;
  stage: 'ingest' | 'scorer' | 'triage' | 'writer';
  reason: string;
  /** The original bytes, in base64. */
  bytes: string;
  /** The post that the record claims to be, where it says. Deleting that post removes the dead letter too. */
  post?: PostIdentity;
  receivedAt: string;
}

/** Tells every api server what changed in the store. */
export type Update =
  /** The newest posts of a batch, and the times between which any others lie. */
  | { type: 'stored'; posts: ScoredPost[]; others?: { earliest: string; latest: string } }
  | { type: 'removed'; posts: PostIdentity[] }
  | { type: 'incident'; incident: Incident }
  | { type: 'recounted'; from: string; to: string };
