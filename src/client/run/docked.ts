/** Which sessions have their panel laid out. DSH hides the dock with the composer, and tells no slot. */
import { type RefObject, useLayoutEffect } from "react";
import { cell, useCell } from "../cell.ts";

const docked = cell<ReadonlyMap<Element, string>>(new Map());

export function useReportDocked(panel: RefObject<HTMLElement>, sessionId: string): void {
  useLayoutEffect(() => {
    const element = panel.current;
    if (element === null) return undefined;
    const report = (shown: boolean): void => {
      if (docked.get().has(element) === shown) return;
      const others = [...docked.get()].filter(([other]) => other !== element);
      docked.set(new Map(shown ? [...others, [element, sessionId]] : others));
    };
    const measure = () => report(element.offsetWidth > 0);
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => {
      observer.disconnect();
      report(false);
    };
  }, [panel, sessionId]);
}

export function useDocked(sessionId: string | undefined): boolean {
  return [...useCell(docked).values()].some((id) => id === sessionId);
}
