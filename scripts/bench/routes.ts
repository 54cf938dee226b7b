/** The ways in which a root can hand the same tasks to children. Each takes one reply. */
import { agentsFor, spawn, taskFor, WAIT } from "../support/cast.ts";
import type { Call } from "../support/wire.ts";

export const STOCK = ["background", "foreground", "workflow"] as const;
export const ROUTES = [...STOCK, "ours"] as const;
export type Route = (typeof ROUTES)[number];

export function delegation(route: Route, names: readonly string[], fork = false): Call[] {
  switch (route) {
    case "background":
    case "foreground":
      return names.map((name) => [
        fork ? "subagent_fork" : "subagent",
        {
          description: name,
          prompt: taskFor(name),
          ...(route === "foreground" && { run_in_background: false }),
        },
      ]);
    case "workflow":
      return [agentsFor(names.map(taskFor))];
    case "ours":
      return [...names.map((name) => spawn(name, fork ? { fork_turns: "all" } : {})), WAIT];
  }
}
