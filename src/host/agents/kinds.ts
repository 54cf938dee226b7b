/** How the three kinds of member differ. */
import type { MemberRow } from "../protocol.ts";

export type Kind = MemberRow["kind"];

export interface Traits {
  /** Who gets its result: its parent through the inbox, or the script or the tool of DSH's that called it. */
  readonly resultTo: "inbox" | "caller";
  /** Which of the run's slots it waits for. */
  readonly slots: "children" | "workflow";
  /** It is sent the root's tools, which lets it share the provider's cache, or only those that its access allows. */
  readonly tools: "root" | "own";
  /**
   * What it gets first. A script may ask for thousands of agents, so each of those gets a session only when it has
   * a slot, and nothing of the allowance is kept back for it until then.
   */
  readonly startsWith: "session" | "slot";
}

export const KINDS: Readonly<Record<Kind, Traits>> = {
  child: { resultTo: "inbox", slots: "children", tools: "root", startsWith: "session" },
  workflow: { resultTo: "caller", slots: "workflow", tools: "own", startsWith: "slot" },
  stock: { resultTo: "caller", slots: "workflow", tools: "own", startsWith: "session" },
};
