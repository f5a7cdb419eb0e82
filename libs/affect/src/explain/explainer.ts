import type { Explanation, WordPush } from '#contracts/score';
import { activate } from '../model/heads.js';
import type { Head, Model } from '../model/manifest.js';
import { createVadMapper, type VadMapper } from '../model/vad-map.js';
import { type EngineOptions, type Item, loadModel } from '../pool/runner.js';
import { openPredictor, type Predictor } from '../predictor.js';
import { Tokeniser } from '../text/tokeniser.js';
import { type Place, without, type Word, wordsIn } from './words.js';

/** Twice what the shipped model reads. */
const MOST_WORDS = 256;
/** How far past the end of what was read the text is searched, to see whether a word goes on there. */
const LOOK_AHEAD = 64;
const WORDS_IN_SUMMARY = 3;
const LEAST_PUSH_IN_SUMMARY = 0.05;

/** Adding 0 turns -0 into 0. */
const rounded = (value: number): number => Math.round(value * 1000) / 1000 + 0;

/** Unlike a probability, log odds still move when the model is all but sure. A regression has just its value. */
function strengthOf({ kind }: Head, logits: Float32Array, label: number): number {
  if (kind !== 'single-label') return logits[label]!;
  const others = logits.filter((_, at) => at !== label);
  const largest = Math.max(...others);
  return logits[label]! - largest - Math.log(others.reduce((sum, logit) => sum + Math.exp(logit - largest), 0));
}

/** A word is left out everywhere at once: of "bad, bad, bad", no single one would be missed. */
function placesOfEach(words: Word[]): Place[][] {
  const byKey = new Map<string, Place[]>();
  for (const { key, place } of words) (byKey.get(key) ?? byKey.set(key, []).get(key)!).push(place);
  return [...byKey.values()].slice(0, MOST_WORDS);
}

function summaryOf(words: WordPush[]): string {
  return words
    .slice(0, WORDS_IN_SUMMARY)
    .filter(({ push }) => push >= LEAST_PUSH_IN_SUMMARY)
    .map(({ word, push }) => `${word} +${push.toFixed(1)}`)
    .join(', ');
}

/**
 * Finds the words that drove a score, by leaving out each in turn. It has workers of its own, so it never queues with
 * posts, and reads raw logits past the language gate, so no variant is rounded or refused.
 */
export class Explainer {
  private readonly heads: Head[];
  private readonly tokeniser: Tokeniser;
  private readonly mapVad?: VadMapper;

  private constructor(
    model: Model,
    private readonly predictor: Predictor,
  ) {
    const { heads, network, vadMap } = model.manifest;
    this.heads = heads;
    this.tokeniser = new Tokeniser(model.vocabulary, network.maxTokens);
    if (vadMap || heads.some(({ name }) => name === 'vad')) this.mapVad = createVadMapper(model);
  }

  /** The CPU stands in for a GPU, which these small batches would not repay opening a second time. */
  static async open(options: EngineOptions = {}): Promise<Explainer> {
    const engine = options.engine === 'tensorflow' ? 'tensorflow' : 'cpu';
    return new Explainer(await loadModel(options), await openPredictor({ ...options, engine }));
  }

  /** The model's name and checksum. */
  get model(): string {
    return this.predictor.info.model;
  }

  /**
   * For each item, what drove its target, which is a label of the model. Null where the target is. Finding a text's
   * words is work for the calling thread, so a caller with other duties takes few `atOnce`.
   */
  async explain(
    items: readonly Item[],
    targets: readonly (string | null)[],
    atOnce = 1,
  ): Promise<(Explanation | null)[]> {
    const explanations: (Explanation | null)[] = [];
    for (let first = 0; first < items.length; first += atOnce) {
      const some = items.slice(first, first + atOnce).map(async ({ title, text }, at) => {
        const target = targets[first + at];
        return target ? this.explainText(title ? `${title}\n${text}` : text, target) : null;
      });
      explanations.push(...(await Promise.all(some)));
    }
    return explanations;
  }

  close(): Promise<void> {
    return this.predictor.close();
  }

  private async explainText(whole: string, target: string): Promise<Explanation> {
    const { text, words } = this.readPartOf(whole);
    const groups = placesOfEach(words);
    const logits = await this.predictor.predict([text, ...groups.map((places) => without(text, places))]);
    const head = this.heads.find(({ name }) => name === 'emotions') ?? this.heads[0]!;
    const label = head.labels.indexOf(target);
    const strengths = logits[head.name]!.map((row) => strengthOf(head, row, label));
    const valences = this.valencesOf(logits);
    const pushes = groups
      .map((places, at) => ({
        word: text.slice(...places[0]!),
        places,
        push: rounded(strengths[0]! - strengths[at + 1]!),
        valence: valences ? rounded(valences[0]! - valences[at + 1]!) : null,
      }))
      .sort((one, other) => other.push - one.push);
    return { target, summary: summaryOf(pushes), text, words: pushes };
  }

  /** Were the unread rest kept, leaving out a word would let a new one in, and be blamed for it. */
  private readPartOf(text: string): { text: string; words: Word[] } {
    const fits = (length: number): boolean => !this.tokeniser.encode(text.slice(0, length)).truncated;
    if (fits(text.length)) return { text, words: wordsIn(text) };
    let read = 0;
    for (let tooLong = text.length; tooLong - read > 1;) {
      const middle = (read + tooLong) >> 1;
      if (fits(middle)) read = middle;
      else tooLong = middle;
    }
    const words = wordsIn(text.slice(0, read + LOOK_AHEAD)).filter(({ place }) => place[1] <= read);
    return { text: text.slice(0, words.at(-1)?.place[1] ?? read), words };
  }

  private valencesOf(logits: Record<string, Float32Array[]>): number[] | undefined {
    const { mapVad, heads } = this;
    if (!mapVad) return undefined;
    const [intensities, direct] = ['intensity', 'vad'].map((wanted) => {
      const head = heads.find(({ name }) => name === wanted);
      return head && logits[wanted]!.map((row) => activate(head, row, 0));
    });
    return (intensities ?? direct!).map((_, at) => mapVad(intensities?.[at] ?? [], direct?.[at])[0]!);
  }
}
