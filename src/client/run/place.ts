/** Where the person was in a run's panel. It outlives the panel, which DSH unmounts while a transcript is open. */
import { type RefObject, useLayoutEffect, useRef, useState } from "react";
import type { RunRow } from "../../host/protocol.ts";
import { type Page, type Place, usePage } from "../page.ts";

/** On a phone the list of agents would leave no room for the conversation. */
const SMALL_SCREEN = "(max-width: 640px), (max-height: 600px)";

function recall({ places }: Page, sessionId: string, run: number) {
  if (places.get(sessionId)?.run !== run) places.set(sessionId, { run, scrollTops: new Map() });
  return places.get(sessionId)!;
}

/** It follows the run, until the person chooses. */
function defaultPlace({ endedAt, workflows = [] }: RunRow): Place {
  if (endedAt !== undefined)
    return { open: workflows.some(({ fixes }) => fixes) ? "fix" : undefined, filter: "all" };
  return { open: matchMedia(SMALL_SCREEN).matches ? undefined : "agents", filter: "all" };
}

export interface Bookmark extends Place {
  readonly move: (change: Partial<Place>) => void;
  /** By list. It is written when a list goes, and causes no render. */
  readonly scrollTops: Map<string, number>;
}

export function useBookmark(sessionId: string, run: RunRow): Bookmark {
  const page = usePage();
  const known = recall(page, sessionId, run.number);
  const [, show] = useState(known.place);
  const place = known.place ?? defaultPlace(run);
  function move(change: Partial<Place>): void {
    const moved = { ...(page.places.get(sessionId)?.place ?? place), ...change };
    page.places.set(sessionId, { ...known, place: moved });
    show(moved);
  }
  // An ended run has nobody at work.
  const filter = run.endedAt !== undefined && place.filter === "atWork" ? "all" : place.filter;
  return { ...place, filter, move, scrollTops: known.scrollTops };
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
