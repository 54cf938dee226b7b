/** The demo model as the root: its plan for each mode. */
import { TOOLS } from "../../src/host/protocol.ts";
import type { ModelRequest } from "../support/request.ts";
import type { Reply } from "../support/script.ts";
import { news, textsOf } from "../support/transcript.ts";
import type { Call, Message } from "../support/wire.ts";
import { ANGLES, DEMO_TASK, describe, findingsIn } from "./audit.ts";
import { CHECK_TASK, SEARCH_TASK } from "./member.ts";

const LIST_FILES: Reply = { text: "First, the layout.", calls: [["glob", { pattern: "**/*.py" }]] };

/** The messages since the root's last answer, and how many steps it has taken in them. */
function currentAudit(request: ModelRequest): { messages: readonly Message[]; steps: number } {
  const answered = request.messages.findLastIndex(({ role, calls }) => role === "assistant" && !calls.length);
  const messages = request.messages.slice(answered + 1);
  return { messages, steps: textsOf({ messages }, "assistant").length };
}

function fileCount(request: ModelRequest): number {
  return textsOf(news(request), "tool").join("\n").match(/\.py$/gm)?.length ?? 0;
}

function report(sections: Readonly<Record<string, readonly string[]>>): Reply {
  const parts = Object.entries(sections)
    .filter(([, rows]) => rows.length > 0)
    .map(([title, rows]) =>
      [`**${title} (${rows.length})**`, "", ...rows.map((row) => `- ${row}`)].join("\n"),
    );
  return { text: parts.join("\n\n") || "The searches found nothing." };
}

export function leadUltra(request: ModelRequest): Reply {
  const audit = currentAudit(request);
  if (audit.steps === 0) return LIST_FILES;

  // A task name is unique under its parent, so later audits number theirs.
  const audits = request.messages.filter(({ calls }) => calls[0]?.[0] === "glob").length;
  const spawn = (name: string, message: string): Call => [
    TOOLS.spawn,
    { task_name: audits > 1 ? `${name}_${audits}` : name, message },
  ];
  const wait: Call = [TOOLS.wait, {}];
  if (audit.steps === 1) {
    return {
      text: `${fileCount(request)} Python files. I will have them searched from ${ANGLES.length} angles at once.`,
      calls: [...ANGLES.map(({ name, looksFor }) => spawn(name, `${SEARCH_TASK} ${looksFor}.`)), wait],
    };
  }

  const heard = textsOf(audit, "user").join("\n");
  const found = findingsIn(heard).map(describe);
  if (audit.steps === 2 && found.length > 0) {
    return {
      text: `${found.length} findings so far. A fresh agent will try to refute them.`,
      calls: [spawn("verify", [CHECK_TASK, ...found].join("\n")), wait],
    };
  }
  const judged = (verdict: string) => heard.match(new RegExp(`(?<=- ${verdict}: ).*`, "g")) ?? [];
  return report({
    Confirmed: judged("confirmed"),
    Refuted: judged("refuted"),
    Unchecked: found.filter((finding) => !heard.includes(`: ${finding}: `)),
    "Not searched": ANGLES.filter(({ name }) => !heard.includes(`Finished the ${name} search`)).map(
      ({ looksFor }) => looksFor,
    ),
  });
}

/** Runs the level's own outline, word for word. */
export function leadWorkflow(request: ModelRequest, script: string): Reply {
  const audit = currentAudit(request);
  if (audit.steps === 0) return LIST_FILES;
  if (audit.steps === 1) {
    const meta = {
      name: "audit",
      description: "Search from several angles, then try to refute each finding",
    };
    const args = { task: DEMO_TASK, angles: ANGLES.map(({ looksFor }) => looksFor) };
    return {
      text: `${fileCount(request)} Python files. I will run this level's method on them as a workflow.`,
      calls: [["workflow", { script, meta, args }]],
    };
  }

  const output = textsOf(audit, "tool").at(-1) ?? "";
  const json = /^\{$[^]*^\}$/m.exec(output)?.[0];
  if (json === undefined) return { text: `The workflow gave no result:\n\n${output}` };
  const value: Record<string, readonly Record<string, string>[]> = JSON.parse(json);
  const rows = (key: string) => (value[key] ?? []).map((entry) => Object.values(entry).join(": "));
  return report({ Confirmed: rows("confirmed"), Refuted: rows("refuted"), Unchecked: rows("unchecked") });
}
