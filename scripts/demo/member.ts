/** The demo model as a child or a workflow agent: it searches from one angle, or checks findings. */
import { isRecord } from "../../src/host/protocol.ts";
import type { ModelRequest, Reply } from "../support/model.ts";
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
  type Verdict,
} from "./audit.ts";

export const SEARCH_TASK = "Search the Python files for";
export const CHECK_TASK = "Read the code and try to refute each of these findings:";

/** Undefined for the root, which is given neither task. */
export function memberReply(request: ModelRequest): Reply | undefined {
  const schema = request.tools.find(({ name }) => name === "structured_output")?.parameters;
  const inbox = textsOf(request, "user");
  const task = schema
    ? inbox.join("\n")
    : inbox.find((text) => text.includes(SEARCH_TASK) || text.includes(CHECK_TASK));
  if (task === undefined) return undefined;

  const results = textsOf(news(request), "tool");
  const wantsList = Object.values(schema?.properties ?? {}).some(
    (part) => isRecord(part) && part.type === "array",
  );
  if (schema ? wantsList : task.includes(SEARCH_TASK)) {
    const angle = ANGLES.find(({ looksFor }) => task.includes(looksFor));
    return search(angle, results[0], schema);
  }
  return check(findingsIn(task), results, schema);
}

function search(angle: Angle | undefined, output: string | undefined, schema?: object): Reply {
  if (angle && output === undefined) return { calls: [["grep", grepArguments(angle)]] };
  const found = angle ? findingsOfGrep(angle, output ?? "").map(describe) : [];
  if (schema) return { calls: [["structured_output", fill(schema, found)]] };
  return {
    text: [
      `Finished the ${angle?.name} search with ${found.length} to check.`,
      ...found.map((one) => `- ${one}`),
    ].join("\n"),
  };
}

function check(findings: readonly Finding[], outputs: readonly string[], schema?: object): Reply {
  if (outputs.length < findings.length) {
    return { calls: findings.map(({ file }): Call => ["read", { file_path: file }]) };
  }
  const verdicts = findings.map((finding, index) => ({ finding, ...judge(finding, outputs[index] ?? "") }));
  if (schema) return { calls: [["structured_output", fill(schema, [], verdicts[0])]] };
  return {
    text: verdicts
      .map(
        ({ finding, stands, reason }) =>
          `- ${stands ? "Confirmed" : "Refuted"}: ${describe(finding)}: ${reason}`,
      )
      .join("\n"),
  };
}

function fill(schema: unknown, found: readonly string[], verdict?: Verdict, key = ""): unknown {
  if (!isRecord(schema)) return null;
  if (isRecord(schema.properties)) {
    return Object.fromEntries(
      Object.entries(schema.properties).map(([name, part]) => [name, fill(part, found, verdict, name)]),
    );
  }
  if (schema.type === "array") return found.map((one) => fill(schema.items, [one]));
  if (schema.type === "boolean") return key === "refuted" ? !verdict?.stands : verdict?.stands;
  return verdict?.reason ?? found[0];
}
