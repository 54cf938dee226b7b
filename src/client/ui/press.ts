import type { MouseEvent } from "react";

/** Ignores the second half of a double click, which would land on whatever the first half put under the pointer. */
export function onSingleClick(act: (event: MouseEvent<HTMLElement>) => void) {
  return (event: MouseEvent<HTMLElement>): void => {
    if (event.detail <= 1) act(event);
  };
}
