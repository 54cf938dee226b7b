/** Builds the plugin's messages, and recognises DSH's. */
import { randomUUID } from "node:crypto";
import { PLUGIN } from "../protocol.ts";
import { oneLine } from "../text/format.ts";
import { isTopLevel } from "./log.ts";
import type { Agent, ContentBlock, Session, UserMessage } from "./types.ts";

export const MAX_SUMMARY_CHARS = 120;
const OWN_KIND = `plugin:${PLUGIN}`;

type Form =
  | { readonly form: "notice"; readonly summary: string }
  | { readonly form: "snapshot"; readonly sections: readonly { name: string; text: string }[] };

export interface Note {
  /** What the message is. Folds read it back with `tagOf`. */
  readonly tag: string;
  /** What the model reads. */
  readonly text: string;
  /** The row that the person sees. */
  readonly summary: string;
}

/** Half of a surrogate pair in a history makes the provider refuse every later request, so none gets through here. */
export const textBlock = (text: string): ContentBlock => ({ type: "text", text: text.toWellFormed() });

export function textOf(content: readonly ContentBlock[]): string {
  return content.flatMap((block) => (block.type === "text" ? [block.text] : [])).join("\n");
}

/**
 * Format 4 refuses the kind `plugin`, and the migrations up to it refuse any other kind and any further
 * field in a source. So the kind follows the log's format, and the tag travels in the id.
 */
export function ownMessage(session: Session, tag: string, text: string, form: Form): UserMessage {
  const kind = session.header.version >= 4 ? { kind: OWN_KIND } : { kind: "plugin", plugin: PLUGIN };
  const id = `${PLUGIN}/${tag}/${randomUUID()}`;
  // The id is branded, and the types of the oldest host know one of the two kinds only.
  return { id, role: "user", content: [textBlock(text)], source: { ...kind, ...form } } as UserMessage;
}

export function noteMessage({ session }: Agent, { tag, text, summary }: Note): UserMessage {
  return ownMessage(session, tag, text, { form: "notice", summary: oneLine(summary, MAX_SUMMARY_CHARS) });
}

/** The tag of a message of ours, in either source shape. */
export function tagOf({ id, source }: UserMessage): string | undefined {
  const kind: string = source.kind;
  const ours = source.kind === "plugin" ? source.plugin === PLUGIN : kind === OWN_KIND;
  return ours ? id.split("/")[1] : undefined;
}

export function personMessage(content: ContentBlock[]): UserMessage {
  return { id: randomUUID() as UserMessage["id"], role: "user", content, source: { kind: "user" } };
}

/** The kinds of source that DSH uses with no `form`, and that are not a person's words. */
const MACHINE_KINDS = /^(goal|tool|model|schedule|plugin(:.*)?)$/;

/**
 * A child's first task has the source `user` too, but only the browser adds an `rpcId`. A person reaches the root in
 * more ways: after 0.2.1, Continue sends `retry` and a chat app sends `im`. So there an unknown kind counts as a
 * person's, unless it has a `form`, as every notice and every piece of context does.
 */
export function isFromPerson(agent: Agent, { source }: UserMessage): boolean {
  if (!isTopLevel(agent)) return source.kind === "user" && "rpcId" in source;
  return (
    source.kind === "user" ||
    !("form" in source || "senderSessionId" in source || MACHINE_KINDS.test(source.kind))
  );
}

/** A reminder that has come due. DSH 0.1.0 gives it the source of a plugin. */
export function isReminder({ source }: UserMessage): boolean {
  return (source.kind === "plugin" ? source.plugin : source.kind) === "schedule";
}

/** The agent that sent a message or that DSH reports on, whichever kind this version gives it. */
export function senderOf({ source }: UserMessage): string | undefined {
  return "senderSessionId" in source ? source.senderSessionId : undefined;
}

/** DSH's notice that a child has ended, with its closing message. */
export function isSettlement({ source }: UserMessage): boolean {
  return source.kind === "subagent-settled";
}

export function isGoalRound({ source }: UserMessage): boolean {
  return source.kind === "goal";
}
