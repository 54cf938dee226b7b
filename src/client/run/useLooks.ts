import { type RefObject, useEffect, useReducer } from "react";

/** Counts the times that the person has turned to the panel, and so may have edited files or picked a model since. */
export function useLooks(panel: RefObject<HTMLElement>, isWanted: boolean): number {
  const [looks, look] = useReducer((count: number) => count + 1, 0);
  useEffect(() => {
    const element = panel.current;
    if (element === null || !isWanted) return undefined;
    const listening = new AbortController();
    const { signal } = listening;
    const isInside = (target: unknown): boolean => target instanceof Node && element.contains(target);
    window.addEventListener("focus", look, { signal });
    document.addEventListener("visibilitychange", () => document.hidden || look(), { signal });
    // With an editor beside it, the window gets no focus before the press itself.
    element.addEventListener("pointerenter", look, { signal });
    element.addEventListener("focusin", ({ relatedTarget }) => isInside(relatedTarget) || look(), { signal });
    return () => listening.abort();
  }, [panel, isWanted]);
  return looks;
}
