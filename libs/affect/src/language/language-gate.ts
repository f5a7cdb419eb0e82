import type { Encoded } from '../text/tokeniser.js';

export class LanguageGate {
  constructor(_vocabulary: readonly string[]) {}

  hasDoubt({ words, knownWords }: Encoded, _declared?: string): boolean {
    return words - knownWords >= 2 && knownWords < 0.7 * words;
  }

  async isForeign(text: string, _encoded: Encoded, _declared?: string): Promise<boolean> {
    const { eld } = await import('eld/extrasmall');
    return eld.detect(text).language !== 'en';
  }
}
