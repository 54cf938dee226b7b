/** Moves the focus in a vertical list with the arrow keys, Home and End. The list wraps around. */
import type { KeyboardEvent } from "react";

function indexAfterKey(key: string, at: number, length: number): number | undefined {
  switch (key) {
    case "ArrowDown":
      return (at + 1) % length;
    case "ArrowUp":
      return (at > 0 ? at : length) - 1;
    case "Home":
      return 0;
    case "End":
      return length - 1;
    default:
      return undefined;
  }
}

/** `selector` finds the list's items, and `at` is the index of the one that has the focus. */
export function moveFocus(event: KeyboardEvent, list: Element | null, selector: string, at: number): void {
  const items = list?.querySelectorAll<HTMLElement>(selector) ?? [];
  const next = indexAfterKey(event.key, at, items.length);
  if (next === undefined) return;
  event.preventDefault();
  items[next]?.focus();
}
