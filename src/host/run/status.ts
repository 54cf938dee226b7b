import type { Agent } from "../harness/types.ts";
import { FEATURES } from "../harness/index.ts";
import type { Host } from "../host.ts";
import type { Crews } from "./crews.ts";
import { receiptOf } from "./receipt.ts";

/** What both `status` commands put below the mode: the run as the log has it, and what is off on this host. */
export function statusLines(host: Host, crews: Crews, root: Agent): (string | undefined)[] {
  crews.all.get(root.id)?.journal.flush();
  const { root: owner, run, members } = crews.stateOf(root);
  return [
    ...(run && owner === root.id ? receiptOf(run, members, host.language(), Date.now()) : [host.say().noRun]),
    ...FEATURES.map((feature) => host.whyOff(feature, root)),
  ];
}
