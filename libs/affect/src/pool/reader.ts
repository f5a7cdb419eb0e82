import type { Sequences } from '../engines/sequences.js';

export interface Texts {
  texts: string[];
  /** The language that each text's source declares, if any. */
  languages: (string | undefined)[];
}

export interface Tokenised {
  sequences: Sequences;
  /** For each text, what the reader wants to know again in `finish`. */
  marks: Uint8Array;
}

/** The work on either side of the network, which happens on worker threads whichever engine runs it. */
export interface Reader {
  tokenise(texts: Texts): Promise<Tokenised>;
  /** One row of numbers for each text. */
  finish(marks: Uint8Array, logits: Float32Array): Float32Array;
}
