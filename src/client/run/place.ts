/** Where the person was in a run's panel. It outlives the panel, which DSH unmounts while a transcript is open. */
import { type RefObject, useLayoutEffect, useRef, useState } from "react";
import { type Page, type Place, usePage } from "../page.ts";

/** On a phone the list of agents would leave no room for the conversation. */
const SMALL_SCREEN = "(max-width: 640px), (max-height: 600px)";

function recall({ places }: Page, sessionId: string, stage: string, atWork: boolean) {
  const known = places.get(sessionId);
  if (known?.stage === stage) return known;
  const open = atWork && !matchMedia(SMALL_SCREEN).matches ? "agents" : undefined;
  const fresh = { stage, place: { open, filter: "all" } as Place, scrollTops: new Map<string, number>() };
  places.set(sessionId, fresh);
  return fresh;
}

export interface Bookmark extends Place {
  readonly move: (change: Partial<Place>) => void;
  /** By list. It is written when a list goes, and causes no render. */
  readonly scrollTops: Map<string, number>;
}

export function useBookmark(sessionId: string, runNumber: number, atWork: boolean): Bookmark {
  const page = usePage();
  const known = recall(page, sessionId, `${runNumber}/${atWork}`, atWork);
  const [, show] = useState(known.place);
  function move(change: Partial<Place>): void {
    const place = { ...known.place, ...change };
    page.places.set(sessionId, { ...known, place });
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
