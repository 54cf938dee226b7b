/**
 * After a denied write, DSH advises a retry with `sandbox_permissions`, which it grants to no subagent. The advice
 * is found by its words, because the result has no field for it. If they change, a member reads the advice, and
 * the guard refuses the retry.
 */
import type { PostToolDecision, ToolExecutionResult } from "../types.ts";

const ESCALATION_HINT = /\n\[sandbox: escalation available — retry this exact [^\]\n]*\]/g;

export function withoutEscalationHint(
  result: ToolExecutionResult,
  decision: PostToolDecision,
): PostToolDecision {
  if (decision.kind !== "accept" || "value" in decision) return decision;
  const before = decision.content ?? result.content;
  const content = before.map((block) =>
    block.type === "text" && block.text.search(ESCALATION_HINT) >= 0
      ? { ...block, text: block.text.replaceAll(ESCALATION_HINT, "") }
      : block,
  );
  return content.every((block, index) => block === before[index]) ? decision : { ...decision, content };
}
