import { messageOf } from './http.js';
import { sharedValue } from './shared-value.js';

/** What to tell the analyst about the latest change. */
export interface Receipt {
  message: string;
  failed?: boolean;
  undo?: () => Promise<unknown>;
}

const revision = sharedValue(0);
const latestReceipt = sharedValue<Receipt | undefined>(undefined);

/** Rises with every saved change, each of which can alter any view. */
export const useRevision = revision.use;
export const useReceipt = latestReceipt.use;
export const showReceipt = (receipt: Receipt | undefined): void => latestReceipt.update(() => receipt);

export function changed(receipt: Receipt): void {
  revision.update((before) => before + 1);
  showReceipt(receipt);
}

/** For a change made by one click, with no form to show its failure in. */
export function attempt(change: Promise<unknown>): void {
  change.catch((error) => showReceipt({ message: messageOf(error), failed: true }));
}
