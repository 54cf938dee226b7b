/** The demo model. It follows a fixed plan, and all that it reports comes from its tools' results. */
import { TOOLS } from "../../src/host/protocol.ts";
import type { ModelRequest } from "../support/request.ts";
import { type Line, replyOf, type Script } from "../support/script.ts";
import { AUDIT_TASK } from "./audit.ts";
import { leadReview, workflowAgent } from "./review.ts";
import { leadUltra, MEND_TASK, ultraChild } from "./ultra.ts";

const HELP = `I am a scripted demo model, and know only these tasks:

- \`/ultracode-run review\`, and then \`/ultracode-run fix\` and \`/ultracode-run apply\`
- \`/ultracode high ${AUDIT_TASK}\`
- \`/ultra ${AUDIT_TASK}\`
- \`/ultra ${MEND_TASK}\`

A workflow of your own runs with \`/ultracode-run <name>\`, and its agents get a stock answer.`;

/** `paceMs` is the shortest time that a reply takes. */
export function demoScript(paceMs = 1500): Script {
  let replies = 0;
  // Uneven times, so that members finish one after another.
  return (request) => ({ ...replyOf(lineFor(request)), delayMs: paceMs * (1 + (replies++ % 3) / 2) });
}

function lineFor(request: ModelRequest): Line {
  const { who, tools } = request;
  if (!tools.includes("grep")) return "The scripted demo model works only in the standard preset.";
  if (who === "workflow") return workflowAgent(request);
  if (who !== "root") return ultraChild(request);
  return tools.includes(TOOLS.spawn) ? leadUltra(request) : (leadReview(request) ?? HELP);
}
