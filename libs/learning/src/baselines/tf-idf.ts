import { stemmer } from 'stemmer';
import stopword from 'stopword';

export interface SparseVector {
  features: number[];
  values: number[];
}

const STOP_WORDS = new Set(stopword.eng);

/** The paper's preprocessing: lower case; no punctuation, numbers or stop words; Porter's stems. */
export function stemsOf(text: string): string[] {
  const words = text.toLowerCase().match(/\p{L}+/gu) ?? [];
  return words.filter((word) => !STOP_WORDS.has(word)).map((word) => stemmer(word));
}

/** Counts times smoothed inverse document frequency, scaled to unit length. Stems unseen in training are left out. */
export function fitTfIdf(texts: readonly string[]): (text: string) => SparseVector {
  const terms = new Map<string, { feature: number; documents: number }>();
  for (const stem of texts.flatMap((text) => [...new Set(stemsOf(text))])) {
    if (!terms.has(stem)) terms.set(stem, { feature: terms.size, documents: 0 });
    terms.get(stem)!.documents++;
  }
  return (text) => {
    const weights = new Map<number, number>();
    for (const { feature, documents } of stemsOf(text).flatMap((stem) => terms.get(stem) ?? [])) {
      weights.set(feature, (weights.get(feature) ?? 0) + 1 + Math.log((1 + texts.length) / (1 + documents)));
    }
    const length = Math.hypot(...weights.values());
    return { features: [...weights.keys()], values: [...weights.values()].map((weight) => weight / length) };
  };
}

export interface Column {
  rows: number[];
  values: number[];
}

/** For each feature, the vectors that have it, largest value first. */
export function columnsOf(vectors: readonly SparseVector[]): Column[] {
  const entries: { row: number; value: number }[][] = [];
  vectors.forEach(({ features, values }, row) =>
    features.forEach((feature, at) => (entries[feature] ??= []).push({ row, value: values[at]! })),
  );
  return Array.from(entries, (column = []) => {
    column.sort((a, b) => b.value - a.value);
    return { rows: column.map(({ row }) => row), values: column.map(({ value }) => value) };
  });
}
