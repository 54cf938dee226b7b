import { isFromPerson, noteMessage, textOf } from "../harness/messages.ts";
import { sharePrefix } from "../harness/prefix.ts";
import type { Host } from "../host.ts";
import { clip } from "../text.ts";
import { MAX_SHARED_CHARS } from "./mode.ts";
import { rootBrief, ULTRA_ENDED } from "./prompt.ts";
import type { Trees } from "./tree.ts";

/** Keeps the system text and tools the same across a tree, and puts what differs into messages. */
export function shapeContext(host: Host, trees: Trees): void {
  const { harness } = host;

  harness.intercept("system-prompt/assemble", async (_, { agent }, next) => {
    const assembly = await next();
    const caller = trees.find(agent);
    if (!caller?.tree.kits.has(caller.agent)) return assembly;
    const { tree, crew, node } = caller;
    if (node === crew.root) return (tree.assembly = assembly);
    return tree.assembly ? sharePrefix(assembly, tree.assembly) : assembly;
  });

  harness.intercept("agent/pre-step", async ({ agent, step, signal }, next) => {
    const decision = await next();
    const caller = trees.find(agent);
    if (!caller || caller.node !== caller.crew.root || decision.kind === "reject" || signal.aborted)
      return decision;
    const { tree, crew, node } = caller;
    if (decision.messages.length === 0 && node.needsMessage(step)) return decision;

    const words = decision.messages.findLast((message) => isFromPerson(agent, message));
    if (words) tree.request = clip(textOf(words.content), MAX_SHARED_CHARS);

    const on = tree.kits.has(agent);
    const brief = on ? rootBrief(crew.config) : "";
    // Whatever calls for the roster, a compaction above all, may have taken the brief too.
    if (brief === tree.brief && !(on && crew.rosterDue)) return decision;
    tree.brief = brief;
    const { rows } = host.say();
    const note = noteMessage(agent, {
      tag: "brief",
      text: brief || ULTRA_ENDED,
      summary: on ? rows.brief : rows.ultraOff,
    });
    return { ...decision, messages: [...decision.messages, note] };
  });
}
