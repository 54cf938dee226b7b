/** Turns a call of one of our tools into the words of its row. The model wrote the arguments, so any may be wrong. */
import {
  type Cause,
  isRecord,
  LIMIT_ERROR,
  type MemberRow,
  shortName,
  TOOLS,
  WAIT_REASONS,
} from "../../host/protocol.ts";
import type { ToolBlock } from "../contract.ts";
import type { Translate } from "../locales.ts";
import { formatCause } from "../run/format.ts";

export interface Sentence {
  readonly phase: "running" | "done" | "stopped" | "failed";
  readonly title: string;
  /** The brief, the outcome of a wait, or why the call failed. */
  readonly detail: string;
  /** A failed call's error. It is written for the model, so it shows only in the opened row, and labelled so. */
  readonly toModel?: string;
}

const SESSION_ID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/gi;
/** A longer list of agents is given as a number. */
const MAX_NAMES = 3;
/** Chinese sets a space before a Latin name, but none before a Chinese word in its place. */
const HAN_GAP = /(\p{sc=Han}) (?=\p{sc=Han})/gu;

function parse(json: string | undefined): Readonly<Record<string, unknown>> {
  try {
    const value: unknown = JSON.parse(json ?? "");
    return isRecord(value) ? value : {};
  } catch {
    return {};
  }
}

const textOf = (value: unknown): string => (typeof value === "string" ? value.trim() : "");

/** Our tools take a name or an id. An id that the current run does not list has no name to show. */
function nameOf(reference: unknown, members: readonly MemberRow[]): string {
  const text = textOf(reference);
  const member = members.find(({ id }) => id === text);
  if (member) return shortName(member.name);
  return text.search(SESSION_ID) >= 0 ? "" : shortName(text);
}

function watched(
  { agent_ids, until }: ReturnType<typeof parse>,
  members: readonly MemberRow[],
  t: Translate,
) {
  const names = Array.isArray(agent_ids) ? agent_ids.map((id) => nameOf(id, members)) : [];
  if (names.length === 0) return t(until === "any" ? "tool.anyAgent" : "tool.allAgents");
  if (names.length === 1) return names[0] || t("tool.anAgent");
  const named = names.length <= MAX_NAMES && !names.includes("");
  const all = named ? names.join(t("list.names")) : t("tool.agents", { count: names.length });
  return until === "any" ? t("tool.oneOf", { names: all }) : all;
}

function phaseOf({ kind, isError, error }: ToolBlock): Sentence["phase"] {
  if (kind === undefined) return "running";
  if (/^(interrupted|aborted)/i.test(error?.code ?? "")) return "stopped";
  return isError ? "failed" : "done";
}

function failureOf(
  { error }: ToolBlock,
  result: string,
  members: readonly MemberRow[],
  t: Translate,
): Pick<Sentence, "detail" | "toModel"> {
  // `formatCause` shows a code that it does not know as it is.
  const cause = error?.name === LIMIT_ERROR && { code: error.code as Cause["code"] };
  const text = result.replace(SESSION_ID, (id) => nameOf(id, members) || id).trim();
  return {
    detail: cause ? formatCause(cause, t) : t("tool.failed"),
    toModel: t("tool.toModel", { text }),
  };
}

export function sentenceOf(
  tool: string,
  block: ToolBlock,
  members: readonly MemberRow[],
  t: Translate,
): Sentence {
  const phase = phaseOf(block);
  const args = parse(block.call?.argsRaw ?? block.argsRaw);
  const result = (block.content ?? []).map(({ text = "" }) => text).join("\n");
  const failure = phase === "failed" ? failureOf(block, result, members, t) : undefined;

  if (tool === TOOLS.wait) {
    const head = parse(result.split("\n", 1)[0]);
    const reason = WAIT_REASONS.find((known) => known === head.reason);
    // A result with no reason of ours comes from another tool of this name, such as DSH's own.
    if (phase === "done" && !reason) return { phase, title: t("tool.wait.other"), detail: result };
    const title = t(`tool.wait.${phase}`, { name: watched(args, members, t) }).replace(HAN_GAP, "$1");
    return { phase, title, detail: reason ? t(`wait.${reason}`) : "", ...failure };
  }

  const verb = tool === TOOLS.spawn ? "spawn" : "followup";
  const asked = verb === "spawn" ? textOf(args.task_name) : nameOf(args.agent_id, members);
  const name = shortName(textOf(parse(result).agent_name)) || asked || t("tool.anAgent");
  return { phase, title: t(`tool.${verb}.${phase}`, { name }), detail: textOf(args.message), ...failure };
}
