import { useSyncExternalStore } from "react";

/** A value that lives outside React, and that components can follow. */
export interface Cell<T> {
  readonly get: () => T;
  readonly set: (value: T) => void;
  readonly subscribe: (listener: () => void) => () => void;
}

export function cell<T>(value: T): Cell<T> {
  const listeners = new Set<() => void>();
  return {
    get: () => value,
    set(next) {
      value = next;
      for (const listener of listeners) listener();
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

export function useCell<T>({ subscribe, get }: Cell<T>): T {
  return useSyncExternalStore(subscribe, get, get);
}

/** Fills the cell until the returned function is called. */
export function lend<T>(target: Cell<T | undefined>, value: T): () => void {
  target.set(value);
  return () => target.set(undefined);
}
