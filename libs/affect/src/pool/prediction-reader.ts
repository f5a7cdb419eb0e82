import { packSequences } from '../engines/sequences.js';
import type { Model } from '../model/manifest.js';
import { MARKERS } from '../text/lexer.js';
import { Tokeniser } from '../text/tokeniser.js';
import type { Reader } from './reader.js';

/** Gives every text its logits. One with no tokens is read as a single unknown word. */
export function predictionReader({ manifest, vocabulary }: Model): Reader {
  const tokeniser = new Tokeniser(vocabulary, manifest.network.maxTokens);
  const unknown = [vocabulary.indexOf(MARKERS.unknown)];
  return {
    async tokenise({ texts }) {
      const lists = texts.map((text) => tokeniser.encode(text).ids).map((ids) => (ids.length > 0 ? ids : unknown));
      return { sequences: packSequences(lists), marks: new Uint8Array(texts.length) };
    },
    finish: (_, logits) => logits,
  };
}
