import type { ScoreStatus } from '#contracts/emotions';
import { packSequences } from '../engines/sequences.js';
import { LanguageGate } from '../language/language-gate.js';
import type { Model } from '../model/manifest.js';
import { Tokeniser } from '../text/tokeniser.js';
import type { Reader } from './reader.js';
import { markOf, scoreRowWriter } from './score-rows.js';

/** Gives every text a row of its score. Empty and foreign texts never reach the network. */
export function scoreReader(model: Model): Reader {
  const tokeniser = new Tokeniser(model.vocabulary, model.manifest.network.maxTokens);
  const gate = new LanguageGate(model.vocabulary, tokeniser);
  return {
    async tokenise({ texts, languages }) {
      const marks = new Uint8Array(texts.length);
      const lists: number[][] = [];
      for (const [index, text] of texts.entries()) {
        const encoded = tokeniser.encode(text);
        const declared = languages[index];
        let status: ScoreStatus = 'scored';
        if (encoded.ids.length === 0) status = 'empty';
        else if (gate.hasDoubt(encoded, declared) && (await gate.isForeign(text, declared))) {
          status = 'unsupported-language';
        }
        marks[index] = markOf(status, encoded.truncated);
        lists.push(status === 'scored' ? encoded.ids : []);
      }
      return { sequences: packSequences(lists), marks };
    },
    finish: scoreRowWriter(model),
  };
}
