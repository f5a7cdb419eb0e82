import { useSyncExternalStore } from 'react';
import { messageOf } from './http.js';

/** What to tell the analyst about the latest change. */
export interface Receipt {
  message: string;
  failed?: boolean;
  undo?: () => Promise<unknown>;
}

let state: { revision: number; receipt?: Receipt } = { revision: 0 };
const listeners = new Set<() => void>();

function update(change: Partial<typeof state>): void {
  state = { ...state, ...change };
  listeners.forEach((listener) => listener());
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Rises with every saved change, each of which can alter any view. */
export const useRevision = (): number => useSyncExternalStore(subscribe, () => state.revision);
export const useReceipt = (): Receipt | undefined => useSyncExternalStore(subscribe, () => state.receipt);
export const showReceipt = (receipt: Receipt | undefined): void => update({ receipt });

export function changed(receipt: Receipt): void {
  update({ revision: state.revision + 1, receipt });
}

/** For a change made by one click, with no form to show its failure in. */
export function attempt(change: Promise<unknown>): void {
  change.catch((error) => showReceipt({ message: messageOf(error), failed: true }));
}
