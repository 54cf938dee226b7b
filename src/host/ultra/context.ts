import { isTopLevel, readLog } from "../harness/log.ts";
import { isFromPerson, noteMessage, tagOf, textOf } from "../harness/messages.ts";
import { sharePrefix } from "../harness/prefix.ts";
import type { Agent } from "../harness/types.ts";
import type { Host } from "../host.ts";
import type { Crews } from "../run/crews.ts";
import { clip } from "../text.ts";
import { MAX_SHARED_CHARS } from "./mode.ts";
import { rootBrief, ULTRA_ENDED } from "./prompt.ts";
import type { Trees } from "./tree.ts";

const BRIEF = "brief";

/** Whether the log's last word to the model is that it leads an Ultra tree. */
function wasBriefed({ session }: Agent): boolean {
  const last = readLog(session).findLast(
    (event) => event.type === "user/message" && tagOf(event.data) === BRIEF,
  );
  return last?.type === "user/message" && textOf(last.data.content) !== ULTRA_ENDED;
}

/** Keeps the system text and tools the same across a tree, and puts what differs into messages. */
export function shapeContext(host: Host, crews: Crews, trees: Trees): void {
  const { harness } = host;

  harness.eachAgent((agent) => {
    if (isTopLevel(agent) && !harness.lacks("runs", agent) && wasBriefed(agent))
      trees.of(crews.open(agent)).brief = undefined;
  });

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
      tag: BRIEF,
      text: brief || ULTRA_ENDED,
      summary: on ? rows.brief : rows.ultraOff,
    });
    return { ...decision, messages: [...decision.messages, note] };
  });
}
