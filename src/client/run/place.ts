/** Where the person was in a run's panel. It outlives the panel, which DSH unmounts while a transcript is open. */
import { type RefObject, useLayoutEffect, useRef, useState } from "react";
import type { Filter } from "./model.ts";

interface Place {
  /** Which list is unfolded. There is room for one. */
  readonly open: "agents" | "findings" | undefined;
  readonly filter: Filter;
  /** The one member whose row is in the tab order. */
  readonly memberId?: string;
  /** The index of the finding that shows its evidence. */
  readonly finding?: number;
}

/** On a phone the list of agents would leave no room for the conversation. */
const SMALL_SCREEN = "(max-width: 640px), (max-height: 600px)";

/** By session. What the person chose lasts until another run starts, or this one ends. */
const memory = new Map<string, { stage: string; place: Place; scrollTops: Map<string, number> }>();

function recall(sessionId: string, stage: string, atWork: boolean) {
  const known = memory.get(sessionId);
  if (known?.stage === stage) return known;
  const open = atWork && !matchMedia(SMALL_SCREEN).matches ? "agents" : undefined;
  const fresh = { stage, place: { open, filter: "all" } as Place, scrollTops: new Map<string, number>() };
  memory.set(sessionId, fresh);
  return fresh;
}

export interface Bookmark extends Place {
  readonly move: (change: Partial<Place>) => void;
  /** By list. It is written when a list goes, and causes no render. */
  readonly scrollTops: Map<string, number>;
}

export function useBookmark(sessionId: string, runNumber: number, atWork: boolean): Bookmark {
  const known = recall(sessionId, `${runNumber}/${atWork}`, atWork);
  const [, show] = useState(known.place);
  function move(change: Partial<Place>): void {
    const place = { ...known.place, ...change };
    memory.set(sessionId, { ...known, place });
    show(place);
  }
  return { ...known.place, move, scrollTops: known.scrollTops };
}

/** The ref for a list that opens where it was last scrolled to. */
export function useKeptScroll<E extends HTMLElement>({ scrollTops }: Bookmark, list: string): RefObject<E> {
  const ref = useRef<E>(null);
  useLayoutEffect(() => {
    const element = ref.current;
    if (element === null) return undefined;
    // DSH hides the composer while a session loads, and a hidden list cannot be scrolled. So this waits for a size.
    const observer = new ResizeObserver(() => {
      if (element.clientHeight === 0) return;
      element.scrollTop = scrollTops.get(list) ?? 0;
      observer.disconnect();
    });
    observer.observe(element);
    return () => {
      observer.disconnect();
      if (element.clientHeight > 0) scrollTops.set(list, element.scrollTop);
    };
  }, [scrollTops, list]);
  return ref;
}
