/** What the model is told about the level. */
import type { ArmedLevel, Banner } from "./fold.ts";

const METHODS: Record<ArmedLevel, string> = {
  high: "It reads from 3 angles and checks each claim.",
  ultra: "It reads from 6 angles in rounds, and checks each claim.",
};

/** The answer to a workflow call in a turn in which the person has turned the level off. */
export const LEVEL_WITHDRAWN =
  "The user has turned Ultracode off, so no further workflow may run in this turn. Answer with what you have.";

function block(level: ArmedLevel, tool: string): string {
  return `[ultracode: ${level}] By setting this level the user has explicitly asked you to use the ${tool} tool. Effort: ${level.toUpperCase()}.
- To find problems (review, audit, bug hunt), the whole script is \`return workflow("review", {paths: ["."]})\`, for this branch's changes. Narrow paths, or add one of base: ref, commit: rev or a..b, uncommitted: true, all: true (whole files). Put what to look for in task: agents do not see this chat. ${METHODS[level]} Do not redo it. Say what is unread or unchecked.
- To fix its findings: \`return workflow("fix", {ids})\`, or {task} for another bug. It gives a tested patch.
- For other work in many parts, write a script. A failed agent returns null, which is never a clean result.
- Use no workflow if the turn is trivial or a few steps will do.
Despite the tool's description, args may be text, a workflow runs in the foreground, and agent() takes any object schema, effort, agentType and access: "read", "shell" (read-only), "copy" (agent.settled() gives its patch) or "shared" (the checkout). \`workflow.exec(command, {patches})\` runs in a copy. \`return workflow({ resume: true })\` finishes the last incomplete script, reusing results.`;
}

export function bannerText(banner: Banner, tool: string): string {
  switch (banner.form) {
    case "block":
      return block(banner.level, tool);
    case "reminder":
      return `[ultracode: ${banner.level}] Still on: the user asks for a workflow as described earlier, unless this turn is trivial or a few steps will do.`;
    case "ended":
      return "Ultracode mode has ended. Its earlier authorisation is withdrawn, and this turn authorises no workflow run.";
    case "suspended":
      return "Ultracode mode is suspended. Its earlier instructions do not apply until they are stated again.";
  }
}
