import { useSyncExternalStore } from 'react';

/** One value for the whole app, which code outside React may change. */
export function sharedValue<Value>(initial: Value): {
  use: () => Value;
  update: (next: (before: Value) => Value) => void;
} {
  let value = initial;
  const listeners = new Set<() => void>();

  function subscribe(listener: () => void): () => void {
    listeners.add(listener);
    return () => listeners.delete(listener);
  }

  return {
    use: () => useSyncExternalStore(subscribe, () => value),
    update(next) {
      value = next(value);
      listeners.forEach((listener) => listener());
    },
  };
}
