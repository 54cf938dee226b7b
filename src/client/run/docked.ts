/** Which sessions have their panel laid out. DSH hides the dock with the composer, and tells no slot. */
import { type RefObject, useLayoutEffect } from "react";
import { useCell } from "../cell.ts";
import { usePage } from "../page.ts";

export function useReportDocked(panel: RefObject<HTMLElement>, sessionId: string): void {
  const { docked } = usePage();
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
  }, [docked, panel, sessionId]);
}

export function useDocked(sessionId: string | undefined): boolean {
  return [...useCell(usePage().docked).values()].some((id) => id === sessionId);
}
