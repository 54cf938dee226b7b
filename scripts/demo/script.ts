/** The demo model. It follows a fixed plan, and all that it reports comes from its tools' results. */
import { TOOLS } from "../../src/host/protocol.ts";
import type { ModelRequest } from "../support/request.ts";
import type { Reply, Script } from "../support/script.ts";
import { outlineIn } from "../support/transcript.ts";
import { DEMO_TASK } from "./audit.ts";
import { childReply, workflowAgentReply } from "./member.ts";
import { leadUltra, leadWorkflow } from "./root.ts";

/** `paceMs` is the shortest time that a reply takes. */
export function demoScript(paceMs = 1500): Script {
  let replies = 0;
  // Uneven times, so that members finish one after another.
  return (request) => ({ ...replyTo(request), delayMs: paceMs * (1 + (replies++ % 3) / 2) });
}

function replyTo(request: ModelRequest): Reply {
  const has = (tool: string) => request.tools.includes(tool);
  if (!has("grep")) return { text: "The scripted demo model works only in the standard preset." };
  if (has("structured_output")) return workflowAgentReply(request);
  const asChild = childReply(request);
  if (asChild) return asChild;
  if (has(TOOLS.spawn)) return leadUltra(request);
  const outline = outlineIn(request);
  if (outline !== undefined) return leadWorkflow(request, outline);
  return {
    text: `I am a scripted demo model, and can only audit this project. Type \`/ultra ${DEMO_TASK}\`, or \`/ultracode high\` and then any message.`,
  };
}
