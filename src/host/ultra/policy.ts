import type { Host } from "../host.ts";
import { TOOLS } from "../protocol.ts";
import { wokenBy } from "../run/guard.ts";
import { whyClosed } from "./delivery.ts";
import type { Mode } from "./mode.ts";
import type { Trees } from "./tree.ts";

/** Hiding a tool does not stop a model that remembers it, so the tree's rules are also a guard. */
export function guardTree({ harness }: Host, trees: Trees, mode: Mode): void {
  harness.guard((exec) => {
    const caller = trees.find(exec.agent);
    if (!caller?.tree.kits.has(caller.agent)) return undefined;
    if (mode.hidden.includes(exec.name))
      return `${exec.name} is not available in Ultra mode. Use ${TOOLS.spawn}.`;
    const woken = wokenBy(caller, exec);
    if (woken === undefined) return undefined;
    return woken.stuck
      ? `DSH is still ending ${woken.row.name}. Give the task to another agent.`
      : whyClosed(caller);
  });
}
