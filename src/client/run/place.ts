/** Where the person was in a run's panel. It outlives the panel, which DSH unmounts while a transcript is open. */
import { type RefObject, useLayoutEffect, useRef, useState } from "react";
import type { RunRow, RunView } from "../../host/protocol.ts";
import { type Page, type Place, usePage, type Visit } from "../page.ts";

/** On a phone the list of agents would leave no room for the conversation. */
const SMALL_SCREEN = "(max-width: 640px), (max-height: 600px)";

function recall({ places }: Page, sessionId: string, { number, endedAt }: RunRow): Visit {
  const last = places.get(sessionId);
  const visit = last?.run === number ? last : { run: number, wasLive: false, scrollTops: new Map() };
  visit.wasLive ||= endedAt === undefined;
  places.set(sessionId, visit);
  return visit;
}

/** The list of agents outlasts the run's end, unless the receipt needs the room for a fix or for findings. */
function openByDefault(
  { endedAt, workflows = [] }: RunRow,
  { findings }: RunView,
  wasLive: boolean,
): Place["open"] {
  if (endedAt !== undefined && workflows.some(({ fixes }) => fixes)) return "fix";
  return wasLive && !findings?.items.length && !matchMedia(SMALL_SCREEN).matches ? "agents" : undefined;
}

export interface Bookmark extends Place {
  readonly move: (change: Partial<Place>) => void;
  /** By list. It is written when a list goes, and causes no render. */
  readonly scrollTops: Map<string, number>;
}

export function useBookmark(sessionId: string, run: RunRow, view: RunView): Bookmark {
  const known = recall(usePage(), sessionId, run);
  const [, show] = useState(known.place);
  const place: Place = known.place ?? { open: openByDefault(run, view, known.wasLive), filter: "all" };
  function move(change: Partial<Place>): void {
    known.place = { ...(known.place ?? place), ...change };
    show(known.place);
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
