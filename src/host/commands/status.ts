/** What both `status` commands put below the mode: the run as the log has it, and what is off on this host. */
import { FEATURES } from "../harness/index.ts";
import type { Agent } from "../harness/types.ts";
import type { Plugin } from "../plugin.ts";
import { leftOverOf } from "../store/run-view.ts";
import { receiptOf } from "../tree/receipt.ts";
import { widthLine } from "./width.ts";

export function statusLines({ host, trees, levelOf }: Plugin, root: Agent): (string | undefined)[] {
  trees.of(root)?.journal.flush();
  const state = host.stored.run(root);
  const { root: owner, run, members } = state;
  return [
    ...(run && owner === root.id
      ? receiptOf(run, members, host.language(), Date.now(), leftOverOf(state))
      : [host.say().noRun]),
    widthLine(host, levelOf(root).view.level !== "off"),
    // A bad setting turns several features off, and is named once.
    ...new Set(FEATURES.map((feature) => host.whyOff(feature, root))),
  ];
}
