/**
 * Writes notices with the source that DSH gives its own, and keeps data of ours in their ids.
 * If DSH refuses one, the fault is logged and the result is still in the run's folder. If it changes an id, the
 * model reads the path of the result in place of its text.
 */
import { randomUUID } from "node:crypto";
import { PLUGIN } from "../../protocol.ts";
import { oneLine } from "../../text/format.ts";
import { MAX_SUMMARY_CHARS } from "../messages.ts";
import type { ContentBlock, UserMessage } from "../types.ts";

/** An empty settlement of our own making. It has DSH's source, so that every reader of the log takes it for one. */
export function settlementOf(childId: string, summary: string, id: string = randomUUID()): UserMessage {
  const source = {
    kind: "subagent-settled",
    form: "notice",
    summary: oneLine(summary, MAX_SUMMARY_CHARS),
    senderSessionId: childId,
  };
  const content: ContentBlock[] = [];
  // The ids are branded.
  return { id, role: "user", content, source } as UserMessage;
}

const POINTER = `${PLUGIN}/result/`;

/** Notes in a message's id which file of which run holds its body. A source may have no further field. */
export function withBodyAt(message: UserMessage, { run, file }: { run: number; file: string }): UserMessage {
  return {
    ...message,
    id: `${POINTER}${run}/${encodeURIComponent(file)}/${message.id}` as UserMessage["id"],
  };
}

export function locationOfBody({ id }: UserMessage): { run: number; file: string } | undefined {
  const [run, file] = id.startsWith(POINTER) ? id.slice(POINTER.length).split("/") : [];
  return file === undefined ? undefined : { run: Number(run), file: decodeURIComponent(file) };
}

/** The id that a message had before `withBodyAt`. */
export function firstIdOf({ id }: UserMessage): string {
  return id.slice(id.lastIndexOf("/") + 1);
}
