/** Remembers which answers the person has closed, so that a reload does not bring them back. */
import { PLUGIN } from "../../host/protocol.ts";
import { attempt } from "../published.ts";

const KEY = `${PLUGIN}.closed-answers`;
/** A session has one answer at a time, so this many sessions are remembered. */
const KEPT = 50;

/** A browser may refuse its storage. An answer then stays closed only until the next reload. */
const closedIds = (): string[] => attempt(() => localStorage.getItem(KEY))?.split(" ") ?? [];

export function wasClosed(id: string): boolean {
  return closedIds().includes(id);
}

export function rememberClosed(id: string): void {
  attempt(() => localStorage.setItem(KEY, [id, ...closedIds()].slice(0, KEPT).join(" ")));
}
