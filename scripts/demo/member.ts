/** The demo model as a child or a workflow agent: it searches from one angle, or checks findings. */
import type { ModelRequest } from "../support/request.ts";
import type { Reply } from "../support/script.ts";
import { news, textsOf } from "../support/transcript.ts";
import type { Call } from "../support/wire.ts";
import {
  type Angle,
  ANGLES,
  describe,
  type Finding,
  findingsIn,
  findingsOfGrep,
  grepArguments,
  judge,
} from "./audit.ts";

export const SEARCH_TASK = "Search the Python files for";
export const CHECK_TASK = "Read the code and try to refute each of these findings:";

const grep = (angle: Angle): Reply => ({ calls: [["grep", grepArguments(angle)]] });
const read = (findings: readonly Finding[]): Reply => ({
  calls: findings.map(({ file }): Call => ["read", { file_path: file }]),
});
const angleOf = (task: string): Angle | undefined => ANGLES.find(({ looksFor }) => task.includes(looksFor));

/** Undefined for the root, which is given neither of the two tasks. */
export function childReply(request: ModelRequest): Reply | undefined {
  const task = textsOf(request, "user").find(
    (text) => text.includes(SEARCH_TASK) || text.includes(CHECK_TASK),
  );
  if (task === undefined) return undefined;
  const outputs = textsOf(news(request), "tool");

  const angle = angleOf(task);
  if (angle) {
    if (outputs[0] === undefined) return grep(angle);
    const rows = findingsOfGrep(angle, outputs[0]).map((finding) => `- ${describe(finding)}`);
    return { text: [`Finished the ${angle.name} search with ${rows.length} to check.`, ...rows].join("\n") };
  }

  const findings = findingsIn(task);
  if (outputs.length < findings.length) return read(findings);
  const rows = findings.map((finding, index) => {
    const { verdict, why } = judge(finding, outputs[index] ?? "");
    return `- ${verdict}: ${describe(finding)}: ${why}`;
  });
  return { text: rows.join("\n") };
}

/** Answers the three questions that the levels' outlines put: find, refute, and what is missing. */
export function workflowAgentReply(request: ModelRequest): Reply {
  const task = textsOf(request, "user")[0] ?? "";
  const [output] = textsOf(news(request), "tool");
  const answer = (value: object): Reply => ({ calls: [["structured_output", value]] });
  const mentioned = findingsIn(task);

  if (task.includes("Try to refute") && mentioned[0]) {
    return output === undefined ? read(mentioned) : answer(judge(mentioned[0], output));
  }
  const angle = task.includes("List findings") ? angleOf(task) : undefined;
  if (angle) {
    if (output === undefined) return grep(angle);
    const items = findingsOfGrep(angle, output)
      .map(describe)
      .filter((finding) => !task.includes(finding));
    return answer({ items, complete: true });
  }

  if (output === undefined) return { calls: [["glob", { pattern: "**/*.py" }]] };
  const untouched = output.split("\n").filter((file) => file.endsWith(".py") && !task.includes(file));
  return answer({ items: untouched.map((file) => `no finding touches ${file}`), complete: true });
}
