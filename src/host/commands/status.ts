/** What both `status` commands put below the mode: the run as the log has it, and what is off on this host. */
import { FEATURES } from "../harness/index.ts";
import type { Agent } from "../harness/types.ts";
import type { Plugin } from "../plugin.ts";
import { receiptOf } from "../tree/receipt.ts";

export function statusLines({ host, trees }: Plugin, root: Agent): (string | undefined)[] {
  trees.of(root)?.journal.flush();
  const { root: owner, run, members } = host.stored.run(root);
  return [
    ...(run && owner === root.id ? receiptOf(run, members, host.language(), Date.now()) : [host.say().noRun]),
    ...FEATURES.map((feature) => host.whyOff(feature, root)),
  ];
}
